"""Pictures of a student's own cards, objects and classes."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from cardlib.art import faces, svg
from cardlib.art.svg import Picture
from cardlib.cards import RANK_ORDER, SUITS, Card
from cardlib.ui._diagrams import classes as class_diagram
from cardlib.ui._diagrams import objects as object_diagram
from cardlib.ui._diagrams.boxes import FONT_SIZE, shortened, text_width
from cardlib.ui._diagrams.drawing import draw, sheet, typewritten

_MOST_CARDS = 112
_PAGE_WIDTH = 560  # so that a tablet hides no card


def show_cards(*cards: object) -> Picture:
    """Draw cards, or lists or decks of them. Cards of your own class show their ``str`` too."""
    every = list(islice(_one_by_one(cards), _MOST_CARDS + 1))
    if len(every) > _MOST_CARDS:
        raise ValueError(f"show_cards draws up to {_MOST_CARDS} cards. Give it fewer.")
    captions = [_caption(card) for card in every]
    names = [
        faces.name_of(card) + (f" ({caption})" if caption else "")
        for card, caption in zip(every, captions, strict=True)
    ]
    words = ", ".join(names) or "no cards"
    return Picture(words, _card_sheet(every, [shortened(text) for text in captions], words))


def show_objects(*unnamed: object, **names: object) -> Picture:
    """Draw what each name refers to, as in ``show_objects(first=first, second=second)``.

    Each object is one box, so two names for the same object are two arrows to one box.
    """
    if unnamed or not names:
        raise TypeError("Give each object with its name, as in show_objects(deck=deck).")
    boxes = object_diagram.ObjectWalk(names).boxes
    object_diagram.number_namesakes([boxes])
    words = object_diagram.describe(boxes)
    return Picture(words, draw(boxes, f"Object diagram. {words}", object_diagram.LEGEND))


def show_classes(*classes: type) -> Picture:
    """Draw classes with their attributes, methods, and is-a and has-a arrows.

    A has-a arrow is drawn where an annotation, or a call such as ``self.hand = Hand()``, tells.
    """
    if not classes:
        raise TypeError("Give one or more classes, as in show_classes(Player, Dealer).")
    for kind in classes:
        if not isinstance(kind, type):
            name = type(kind).__name__
            raise TypeError(
                f"show_classes draws classes, and this is an object of the class {name}. "
                "Give class names with no brackets, as in show_classes(Player, Dealer)."
            )
    boxes = class_diagram.class_boxes(classes)
    words = class_diagram.describe(boxes)
    return Picture(words, draw(boxes, f"Class diagram. {words}", class_diagram.LEGEND))


def _one_by_one(things: Iterable[object]) -> Iterator[Any]:
    for thing in things:
        group: Iterable[object] = [thing]
        if isinstance(thing, Iterable) and not (isinstance(thing, str) or hasattr(thing, "rank")):
            group = thing
        for card in group:
            _require_drawable(card)
            yield card


def _require_drawable(card: Any) -> None:
    if isinstance(card, type):
        name = card.__name__
        raise TypeError(f"{name} is a class. Make a card from it first: {name}('10', 'hearts').")
    if isinstance(card, str):
        raise TypeError(f"{card!r} is text, not a card. Make a card: Card('10', 'hearts').")
    if card is None:
        raise TypeError("None is not a card. Did a method end without a return?")
    for name in ("rank", "suit"):
        if not hasattr(card, name):
            raise TypeError(
                f"This {type(card).__name__} has no {name}, so it cannot be drawn. "
                f"A card's __init__ stores one, with self.{name} = {name}."
            )
    rank, suit = card.rank, card.suit
    if rank in SUITS and suit in RANK_ORDER:
        raise ValueError(
            f"This card's rank is {rank!r} and its suit is {suit!r}: the two are swapped. "
            "The rank comes first, in the call and in __init__: Card('10', 'hearts')."
        )
    for name, value, allowed in (("rank", rank, RANK_ORDER), ("suit", suit, SUITS)):
        if callable(value):
            raise TypeError(f"This card's {name} is a method. Make it an attribute or a property.")
        if value not in allowed:
            raise ValueError(f"This card's {name} is {value!r}. A {name} is one of {allowed}.")


def _caption(card: object) -> str:
    written_by_student = type(card).__str__ not in (object.__str__, Card.__str__)
    return str(card) if written_by_student else ""


def _card_sheet(cards: list[Any], captions: list[str], label: str) -> str:
    scale = 1 if len(cards) <= 5 else 0.6
    width, height, gap = faces.WIDTH * scale, faces.HEIGHT * scale, 10
    step = max([width, *map(text_width, captions)]) + gap
    row_height = height + gap + (20 if any(captions) else 0)
    across = max(1, min(len(cards), int(_PAGE_WIDTH // step)))
    body = "" if cards else faces.empty_slot()
    for place, (card, caption) in enumerate(zip(cards, captions, strict=True)):
        x, y = (place % across + 0.5) * step - gap / 2, place // across * row_height
        body += svg.moved(faces.draw(card), x - width / 2, y, scale)
        if caption:
            centred = 'text-anchor="middle" xml:space="preserve"'
            body += typewritten(svg.text(caption, x, y + height + 18, FONT_SIZE, svg.INK, centred))
    down = max(1, -(-len(cards) // across))
    return sheet(body, across * step - gap, down * row_height - gap, label)
