"""Fills in the templates of a quiz and a tournament."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grading.display.escaping import prose_html, visible

TEMPLATES = Environment(
    loader=PackageLoader("grading.publish"),
    autoescape=True,
    finalize=lambda value: visible(value) if type(value) is str else value,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters["prose"] = lambda text: Markup(prose_html(text))


def render(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)
