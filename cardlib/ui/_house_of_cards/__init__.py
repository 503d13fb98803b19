"""House of Cards as people play it, in a notebook or a terminal."""
