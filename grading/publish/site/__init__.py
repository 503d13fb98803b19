"""Builds a static JupyterLite site that runs the whole course in a browser."""

from grading.publish.site.build import build_site

__all__ = ["build_site"]
