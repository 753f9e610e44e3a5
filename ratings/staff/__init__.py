"""The record of what staff do, and the reason that each action needs."""
