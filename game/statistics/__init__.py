"""What is told of matches as a whole: their summaries, and counting them into players' figures."""
