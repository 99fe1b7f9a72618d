"""SQL for other databases: a script that leaves its tables, or one read-only query."""
