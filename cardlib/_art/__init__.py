"""Drawings of cards as SVG text."""
