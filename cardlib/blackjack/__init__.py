"""Blackjack for one to seven players against the dealer."""
