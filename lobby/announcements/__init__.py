"""The host's notice to all. See docs/community.md."""
