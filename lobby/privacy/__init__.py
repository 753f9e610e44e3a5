"""The page that tells players what is stored about them. See docs/privacy.md."""
