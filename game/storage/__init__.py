"""A match in the database: its log, what an entry changes outside it, results and records."""
