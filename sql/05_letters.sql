-- Read the letters: first find them, by comparing columns, and then spell the line.
-- Reads paper, sheet, glyph_columns and ruler. Writes letter_columns and letters.
--
-- A column of dots becomes one number, its shape. Its top dot counts 1, and the cells
-- below that count 2, 4, 8 and so on. 04_font.sql does the same for the glyphs. Take P:
--
--      #   #   #   .       the dots count     1   1   1   .
--      #   .   .   #                          2   .   .   1
--      #   .   .   #                          4   .   .   2
--      #   #   #   .                          8   8   8   .
--      #   .   .   .                         16   .   .   .
--      #   .   .   .                         32   .   .   .
--                          the shapes are    63   9   9   3
--
-- So a P stands wherever the shapes 63, 9, 9 and 3 lie side by side, with the last one a
-- row lower. No letter needs a gap beside it, and the line may lie anywhere.

-- FIND THE LETTERS. One row per column of the paper, and letter that it is part of. The
-- letter's art starts at start_x, start_y. Its span is the number of its columns (4 for P),
-- and its pitch is how far it is to the next letter (5, or 8 in the large font).
CREATE TABLE letter_columns AS
-- One row per dot, with the top of its column. Letters are not looked for among more than
-- 10,000 dots that span more than ten rows: that is no line of text, and slow to search.
-- MIN would find the top too, but MariaDB would read the whole column again for each dot.
WITH column_dots AS (
    SELECT x, y, FIRST_VALUE(y) OVER (PARTITION BY x ORDER BY y) AS top_dot
    FROM paper
    CROSS JOIN sheet
    WHERE max_y - min_y < 10 OR dots <= 10000
),

-- One row per column, with its shape. One that is higher than any glyph has none. The row
-- n comes from the ruler, because engines share no cast to the small integer that << needs.
paper_columns AS (
    SELECT x, top_dot, CASE WHEN COUNT(n) = COUNT(*) THEN SUM(1 << n) END AS shape
    FROM column_dots
    LEFT JOIN ruler ON n = y - top_dot AND n < 10
    GROUP BY x, top_dot
),

-- One row per column and glyph that has a column of its shape. That column lies dx cells
-- into the art and starts dy cells down, which tells where the letter would have to start.
glyph_matches AS (
    SELECT
        x, letter, pitch, span, x - dx AS start_x, top_dot - dy AS start_y,
        COUNT(*) OVER (PARTITION BY letter, pitch, x - dx, top_dot - dy) AS match_count
    FROM paper_columns
    INNER JOIN glyph_columns USING (shape)
)

-- A letter is really there if all of its columns give the same start.
SELECT x, letter, pitch, span, start_x, start_y FROM glyph_matches WHERE match_count = span;

-- SPELL THE LINE. One row per letter, with the spaces before it. What is no letter shows as
-- '?'. There are no rows if not one letter was found.
CREATE TABLE letters AS
-- One row for the line of text. It is in the row and the font that explain most columns.
WITH text_line AS (
    SELECT start_y, pitch, MIN(start_x) AS line_x
    FROM letter_columns
    GROUP BY start_y, pitch
    ORDER BY COUNT(*) DESC, start_y ASC, pitch ASC
    LIMIT 1
),

-- One row per column and letter of that line that it is part of, and one per dot for no letter.
-- An outer join would say the same, but some engines would try every pair of rows for it.
candidates AS (
    SELECT x, letter, span, start_x
    FROM letter_columns
    INNER JOIN text_line USING (start_y, pitch)
    UNION ALL
    SELECT x, NULL AS letter, 0 AS span, NULL AS start_x FROM paper
),

-- The same rows, with the widest letter of each column first, for an E that touches a D also
-- holds an I. A slot is the room for one letter, counted along the line. ROUND rounds down
-- here: old SQLite has no FLOOR.
ranked_columns AS (
    SELECT
        x, letter, pitch, span, start_x,
        CASE WHEN letter IS NULL THEN ROUND((x - line_x + 0.5) / pitch - 0.5) END AS slot,
        ROW_NUMBER() OVER (PARTITION BY x ORDER BY span DESC, start_x ASC) AS choice
    FROM candidates
    CROSS JOIN text_line
),

-- One row per letter, or per slot of unread columns. A letter that has lost a column to
-- a wider one is unread too.
characters AS (
    SELECT
        pitch,
        MIN(COALESCE(start_x, x)) AS first_x,
        CASE WHEN COUNT(*) = span THEN letter ELSE '?' END AS reading,
        MIN(x) AS first_column,
        MAX(x) AS last_column
    FROM ranked_columns
    WHERE choice = 1
    GROUP BY start_x, slot, pitch, letter, span
),

-- The same rows, with the empty columns before each.
spaced_characters AS (
    SELECT
        first_x, first_column, reading, pitch,
        first_column - LAG(last_column) OVER (ORDER BY first_column) - 1 AS gap
    FROM characters
)

-- A gap holds a space for each letter that would fit into it, up to 400.
SELECT first_x AS x, reading AS letter, COALESCE(MAX(n), 0) AS blanks
FROM spaced_characters
LEFT JOIN ruler ON n <= 400 AND n * pitch <= gap
GROUP BY first_x, first_column, reading;
