"""The list of tables, over HTTP and live, and who is online."""
