"""The packed form of a log, as docs/storage.md describes it. It knows no rule of the game.

What is stored outlives this code, so nothing here changes. Another format is another version.
"""
