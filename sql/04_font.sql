-- The two fonts. Reads ruler. 05_letters.sql shows how a column becomes a shape.

-- One row per letter and font, with the rows of its art from top to bottom. To add a
-- glyph, add a row.
CREATE TABLE glyphs AS
-- As real inputs draw them.
SELECT 'A' AS letter, '.##.. #..#. #..#. ####. #..#. #..#.' AS art
UNION ALL SELECT 'B', '###.. #..#. ###.. #..#. #..#. ###..'
UNION ALL SELECT 'C', '.##.. #..#. #.... #.... #..#. .##..'
UNION ALL SELECT 'E', '####. #.... ###.. #.... #.... ####.'
UNION ALL SELECT 'F', '####. #.... ###.. #.... #.... #....'
UNION ALL SELECT 'G', '.##.. #..#. #.... #.##. #..#. .###.'
UNION ALL SELECT 'H', '#..#. #..#. ####. #..#. #..#. #..#.'
UNION ALL SELECT 'J', '..##. ...#. ...#. ...#. #..#. .##..'
UNION ALL SELECT 'K', '#..#. #.#.. ##... #.#.. #.#.. #..#.'
UNION ALL SELECT 'L', '#.... #.... #.... #.... #.... ####.'
UNION ALL SELECT 'P', '###.. #..#. #..#. ###.. #.... #....'
UNION ALL SELECT 'R', '###.. #..#. #..#. ###.. #.#.. #..#.'
UNION ALL SELECT 'U', '#..#. #..#. #..#. #..#. #..#. .##..'
UNION ALL SELECT 'Z', '####. ...#. ..#.. .#... #.... ####.'
-- From other Advent of Code puzzles, as recorded by the advent-of-code-ocr
-- projects of bsoyka and mstksg.
UNION ALL SELECT 'I', '.###. ..#.. ..#.. ..#.. ..#.. .###.'
UNION ALL SELECT 'O', '.##.. #..#. #..#. #..#. #..#. .##..'
UNION ALL SELECT 'S', '.###. #.... #.... .##.. ...#. ###..'
UNION ALL SELECT 'Y', '#...# #...# .#.#. ..#.. ..#.. ..#..'
-- Original drawings, not Advent of Code's.
UNION ALL SELECT 'D', '###.. #..#. #..#. #..#. #..#. ###..'
UNION ALL SELECT 'M', '#...# ##.## #.#.# #...# #...# #...#'
UNION ALL SELECT 'N', '#..#. ##.#. ##.#. #.##. #.##. #..#.'
UNION ALL SELECT 'Q', '.##.. #..#. #..#. #..#. #.#.. .#.#.'
UNION ALL SELECT 'T', '##### ..#.. ..#.. ..#.. ..#.. ..#..'
UNION ALL SELECT 'V', '#...# #...# #...# .#.#. .#.#. ..#..'
UNION ALL SELECT 'W', '#...# #...# #...# #.#.# ##.## #...#'
UNION ALL SELECT 'X', '#..#. #..#. .##.. .##.. #..#. #..#.'
-- The large font of 2018 day 10, as recorded by mstksg's project.
UNION ALL SELECT 'A', '..##.. .#..#. #....# #....# #....# ###### #....# #....# #....# #....#'
UNION ALL SELECT 'B', '#####. #....# #....# #....# #####. #....# #....# #....# #....# #####.'
UNION ALL SELECT 'C', '.####. #....# #..... #..... #..... #..... #..... #..... #....# .####.'
UNION ALL SELECT 'E', '###### #..... #..... #..... #####. #..... #..... #..... #..... ######'
UNION ALL SELECT 'F', '###### #..... #..... #..... #####. #..... #..... #..... #..... #.....'
UNION ALL SELECT 'G', '.####. #....# #..... #..... #..... #..### #....# #....# #...## .###.#'
UNION ALL SELECT 'H', '#....# #....# #....# #....# ###### #....# #....# #....# #....# #....#'
UNION ALL SELECT 'J', '...### ....#. ....#. ....#. ....#. ....#. ....#. #...#. #...#. .###..'
UNION ALL SELECT 'K', '#....# #...#. #..#.. #.#... ##.... ##.... #.#... #..#.. #...#. #....#'
UNION ALL SELECT 'L', '#..... #..... #..... #..... #..... #..... #..... #..... #..... ######'
UNION ALL SELECT 'N', '#....# ##...# ##...# #.#..# #.#..# #..#.# #..#.# #...## #...## #....#'
UNION ALL SELECT 'P', '#####. #....# #....# #....# #####. #..... #..... #..... #..... #.....'
UNION ALL SELECT 'R', '#####. #....# #....# #....# #####. #..#.. #...#. #...#. #....# #....#'
UNION ALL SELECT 'X', '#....# #....# .#..#. .#..#. ..##.. ..##.. .#..#. .#..#. #....# #....#'
UNION ALL SELECT 'Z', '###### .....# .....# ....#. ...#.. ..#... .#.... #..... #..... ######';

-- One row per non-empty column of each glyph.
--   dx, dy   where the column's top dot lies in the art, counted from its top left corner
--   shape    a bit for each dot of the column, from that top dot down
--   span     how many non-empty columns the glyph has
--   pitch    how far it is from one letter to the next, in a line of this font
CREATE VIEW glyph_columns AS
WITH fonts AS (
    SELECT 5 AS width, 6 AS height, 5 AS pitch
    UNION ALL SELECT 6, 10, 8
)

SELECT
    letter, pitch, across.n AS dx, MIN(down.n) AS dy,
    SUM(1 << down.n) >> MIN(down.n) AS shape,
    COUNT(*) OVER (PARTITION BY art) AS span
FROM glyphs
INNER JOIN fonts ON LENGTH(art) + 1 = (width + 1) * height
INNER JOIN ruler AS across ON across.n < 6 AND across.n < width
INNER JOIN ruler AS down ON down.n < 10 AND down.n < height
WHERE SUBSTR(art, (width + 1) * down.n + across.n + 1, 1) = '#'
GROUP BY letter, art, pitch, across.n;
