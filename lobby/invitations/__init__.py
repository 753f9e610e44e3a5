"""Asking a player to a table, with a seat held for them."""
