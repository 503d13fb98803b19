"""A term: what was handed in, whose it is, what staff added, and the files made from them."""
