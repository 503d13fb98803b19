"""An instructor's weights, due dates, extensions and overrides."""
