"""Builds a static JupyterLite site that runs the whole course in a browser."""
