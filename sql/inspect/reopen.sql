-- Copy a database file into the database memory, and detach it. Parameter: path.
ATTACH $path AS compact_db (READ_ONLY); -- noqa
COPY FROM DATABASE compact_db TO memory; -- noqa
DETACH compact_db;
