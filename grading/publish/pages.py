"""Fills in the templates of a quiz and a tournament, which escape text as the reports do."""

from jinja2 import PackageLoader

from grading.classroom.reports.pages import environment

_TEMPLATES = environment().overlay(loader=PackageLoader("grading.publish"))


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
