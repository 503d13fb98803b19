"""The checks of each lesson: `lesson_03_deck.py` belongs to `03_deck.ipynb`."""
