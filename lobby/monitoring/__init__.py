"""How the site is doing: the staff page, `/metrics`, and the little that is stored for them."""
