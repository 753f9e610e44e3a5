"""Examining how each person played a rated match. `ratings.fair_play` judges it."""
