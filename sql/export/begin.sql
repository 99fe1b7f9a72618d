--! The start of an exported script. It has no parameters, and reads and writes no table.
-- Make the shell print unformatted rows, and stop and roll back after an error.
.bail on
.mode list
.headers off
.nullvalue ''
BEGIN;
