"""The pages of tournaments. They change things through the API."""
