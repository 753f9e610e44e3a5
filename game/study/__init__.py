"""Learning from the game: replays, reviews and the guided hand."""
