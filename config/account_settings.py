"""Settings for accounts and mail."""

AUTH_USER_MODEL = "ratings.Player"
