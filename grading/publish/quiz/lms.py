"""The papers' questions as pools for Canvas and Moodle. Each student gets one from each pool.

Canvas strips inline SVG and `data:` addresses as it imports, so pictures travel as files.
"""

import hashlib
import re
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from markupsafe import Markup
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from grading.practice.question import Question
from grading.publish.pages import render

Pool = list[Question]


def moodle_xml(title: str, pools: list[Pool], token: str) -> bytes:
    """`token` keeps this quiz's categories apart from those of another on the same lessons."""
    return render(
        "moodle.xml",
        title=title,
        category=f"{title} ({token})".replace("/", "//"),  # one slash would start a category
        pools=_distinct(pools),
        base64=lambda svg: b64encode(svg.encode()).decode(),
    ).encode()


def canvas_zip(title: str, pools: list[Pool]) -> bytes:
    with TemporaryDirectory() as folder:

        def saved(svg: str) -> str:
            path = Path(folder, f"{hashlib.sha256(svg.encode()).hexdigest()[:16]}.svg")
            path.write_bytes(svg.encode())
            return path.as_posix()

        text = render("canvas.txt", title=title, pools=_distinct(pools), saved=saved, raw=_inert)
        data: bytes = QTI(Quiz(text, config=Config())).zip_bytes()
    return data


def _inert(html: str) -> Markup:
    """HTML on one line, in which text2qti finds no Markdown, LaTeX or quiz syntax."""
    return Markup(re.sub(r"[\n\t$`\\\[\]*_]", lambda found: f"&#{ord(found[0])};", html.strip()))


def _distinct(pools: list[Pool]) -> list[Pool]:
    """Leave out a question that has come before, as text2qti refuses one."""
    seen: set[object] = set()
    kept = []
    for pool in pools:
        by_text = {(question.prompt, question.listings): question for question in pool}
        kept.append([question for text, question in by_text.items() if text not in seen])
        seen.update(by_text)
    return [pool for pool in kept if pool]
