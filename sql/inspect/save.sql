-- Copy steps_db into a new database file. Parameter: path. A small block size keeps a file of
-- many small tables small.
ATTACH $path AS compact_db (BLOCK_SIZE 16384); -- noqa
COPY FROM DATABASE steps_db TO compact_db; -- noqa
DETACH compact_db;
