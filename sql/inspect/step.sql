-- Write the view of one step. Parameter: step. Reads dots, where each step is stored once.
CREATE VIEW dots_$step AS SELECT x, y FROM dots WHERE step = $step;
COMMENT ON VIEW dots_$step IS 'One row per dot visible at step $step.';
