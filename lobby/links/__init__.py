"""A table's link: sharing it, its preview, and how long a private one lasts."""
