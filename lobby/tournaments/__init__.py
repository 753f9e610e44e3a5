"""Tournaments: rounds of matches that run by themselves."""
