--! ../../export/begin.sql for PostgreSQL. It has no parameters, and reads and writes no table.
-- Make psql print unformatted rows, and stop and roll back after an error.
\set ON_ERROR_STOP on
\set QUIET on
\pset tuples_only on
\pset format unaligned
BEGIN;
SET LOCAL client_min_messages = warning;
-- Compiling these small queries would take longer than running them.
SET LOCAL jit = off;
