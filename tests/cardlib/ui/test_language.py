from string import Formatter

import pytest

from cardlib import Card, parse_cards
from cardlib.ui import play_blackjack, play_house_of_cards
from cardlib.ui._language import Language
from tests.cardlib.ui.player import press, text
from tools import catalogues

SENTENCES = [message.id for message in catalogues.source_sentences() if message.id]


def fields(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.mark.parametrize("code", catalogues.TRANSLATED)
def test_the_compiled_catalogue_translates_every_sentence(code):
    """If this fails, run python tools/catalogues.py."""
    written, compiled = catalogues.read_catalogue(code), Language(code)._catalogue
    assert len(SENTENCES) > 100
    assert {message.id for message in written if message.id} == set(SENTENCES)
    for sentence in SENTENCES:
        translation = written[sentence].string
        if isinstance(sentence, tuple):
            assert compiled.ngettext(*sentence, 1) == translation[0]
            assert all(fields(form) == fields(sentence[0]) for form in translation)
        else:
            assert compiled.gettext(sentence) == translation
            assert fields(translation) == fields(sentence) or sentence == "{rank}{symbol}"


@pytest.mark.parametrize(
    ("code", "card", "spoken", "short"),
    [
        ("en", Card("Q", "hearts"), "queen of hearts", "Q♥"),
        ("fr", Card("Q", "hearts"), "dame de cœur", "D♥"),
        ("fr", Card("joker", "clubs"), "joker de trèfle", "Joker♣"),
        ("zh", Card("7", "hearts"), "红桃7", "红桃7"),
        ("zh", Card("A", "spades"), "黑桃A", "黑桃A"),
    ],
)
def test_card_names(code, card, spoken, short):
    assert (Language(code).card(card), Language(code).short_card(card)) == (spoken, short)


def test_tables_in_two_languages_share_a_notebook():
    french = play_house_of_cards(deck=parse_cards("7H"), lang="fr")
    chinese = play_blackjack(["{张三}"], deck=parse_cards("7H KC JD 9C"), lang="zh")
    press(french, "Conseil")
    assert "[7 de cœur]" in text(french)
    assert "gain : 100,0 %" in text(french)
    press(french, "Poser sur pique")
    press(chinese, "停牌")
    assert "Gagné avec un score de 0 !" in text(french)
    assert "{张三} [红桃7][方块J] 17 ✗ 输 17点小于19点" in text(chinese)
