"""Parse and validate the dots and folds of a file or stream. Start at reader.py."""
