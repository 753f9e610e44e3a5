"""Players' figures and gains, and the profiles and Top10s that show them, also in the API."""
