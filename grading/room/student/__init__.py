"""The notebook's end of a room. It runs in a browser's kernel too."""
