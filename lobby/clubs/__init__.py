"""Clubs: a group's own link, tables, standings and evenings."""
