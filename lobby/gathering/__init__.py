"""Bringing together people who wait at different public tables."""
