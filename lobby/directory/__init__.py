"""The list of tables, over HTTP and live."""
