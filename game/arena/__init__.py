"""Measuring one bot against a field of another, as docs/arena.md describes. It needs no Django."""
