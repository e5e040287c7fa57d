"""The database itself: connections, tables, migrations and the writer thread."""
