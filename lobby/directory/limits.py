"""The limits of the list, as docs/limits.md states them."""

PAGE_SIZE = 48
