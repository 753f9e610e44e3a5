"""Deleting old practice matches, if the host asks for it. See docs/storage.md."""
