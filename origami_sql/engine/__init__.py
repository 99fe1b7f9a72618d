"""Load a puzzle into DuckDB, and run the SQL files in order."""
