"""Blackjack as people play it, in a notebook or a terminal."""
