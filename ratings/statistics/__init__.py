"""Profiles and the Top10, as pages and in the API."""
