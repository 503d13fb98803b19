"""Bring the translations up to date with the games' source: python tools/catalogues.py

It adds new sentences to each .po file, drops unused ones and compiles the .mo file beside it.
Translate what it lists, and run it again.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from cardlib.ui._language import CATALOGUES, DOMAIN, LANGUAGES

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def source_sentences() -> Catalog:
    template = Catalog()
    keywords = {"say": None, "_say": None, "plural": (1, 2)}
    for _, _, sentence, notes, _ in extract_from_dir(
        CATALOGUES.parent,
        method_map=[("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")],
        options_map={"**.html": {"silent": "false"}},
        keywords=keywords,
        comment_tags=["Translators:"],
        directory_filter=lambda folder: True,  # by default, private packages are left out
    ):
        template.add(sentence, auto_comments=notes)
    return template


def po_file(code: str) -> Path:
    return CATALOGUES / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalogue(code: str) -> Catalog:
    with po_file(code).open("rb") as file:
        return read_po(file, locale=code)


def main() -> int:
    template = source_sentences()
    missing = 0
    for code in TRANSLATED:
        catalogue = read_catalogue(code)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with po_file(code).open("wb") as file:
            write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)
        with po_file(code).with_suffix(".mo").open("wb") as file:
            write_mo(file, catalogue)
        for message in catalogue:
            forms = message.string if message.pluralizable else [message.string]
            if message.id and not (forms and all(forms)):
                missing += 1
                print(f"{code}: {message.id!r} is not translated")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
