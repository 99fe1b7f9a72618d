-- Return the input dots that lie at :x, :y after :step. Reads steps_db.trails.
SELECT start_x, start_y
FROM steps_db.trails
WHERE step = GETVARIABLE('step') AND x = GETVARIABLE('x') AND y = GETVARIABLE('y')
ORDER BY start_x, start_y;
