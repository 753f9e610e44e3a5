"""Points and places: the rows that change a rating, and applying each once."""
