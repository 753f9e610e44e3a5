"""Friends, requests and blocks."""
