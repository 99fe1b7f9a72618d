-- Part 1: the dots visible after the first fold.
SELECT COUNT(*) AS part1 FROM dots_1;
