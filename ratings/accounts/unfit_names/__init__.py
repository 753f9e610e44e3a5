"""Names that nobody may newly take: those that pose as staff or the site, and obscene ones."""
