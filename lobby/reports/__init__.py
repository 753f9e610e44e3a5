"""Reporting a player for their name, cheating or stalling. Staff see it beside chat reports."""
