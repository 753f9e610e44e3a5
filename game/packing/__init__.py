"""Packing the logs of ended matches. See docs/storage.md."""
