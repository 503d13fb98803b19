"""The people on the cards. The origin is the middle of the card."""

from cardlib.art.suits import colour_of, pips
from cardlib.art.svg import BLUE, GOLD, GREEN, INK, PAPER, RED, SKIN, line, path, upside_down

_STEEL = "#dfe6ee"
_BROWN = "#8a4b22"
# A coat and its lining, so that no two suits dress alike.
_CLOTHES = {
    "spades": (BLUE, RED),
    "clubs": (GREEN, BLUE),
    "diamonds": ("#d9631e", BLUE),
    "hearts": (RED, GREEN),
}


def court(rank: str, suit: str) -> str:
    """Draw a jack, queen or king: two half figures in a frame, one upside down."""
    figure = {"J": _jack, "Q": _queen, "K": _king}[rank](*_CLOTHES[suit])
    half = _outlined(figure) + pips(suit, [(-21, -48, 13)])
    frame = '<rect x="-30" y="-59" width="60" height="118" rx="3"'
    return (
        f'{frame} fill="#fdf5dc"/>{half}{upside_down(half)}'
        + _outlined(path("M-30-3h60v6h-60z", GOLD) + _dot(0, 0, 7, PAPER))
        + line("M-26 0h18M10 0h18", INK, 1.4, "1.4 2.3")
        + _outlined(_dot(0, 0, 4.6, _CLOTHES[suit][0]) + _dot(0, 0, 1.8, GOLD))
        + f'{frame} fill="none" stroke="{colour_of(suit)}" stroke-width=".9"/>'
    )


def jester(suit: str) -> str:
    """Draw a joker, who stands over a large sign of his suit."""
    coat, lining = _CLOTHES[suit]
    bells = [(-25, -29), (25, -29), (5, -56), (-22, 8), (22, 8), (-11, 16), (11, 16)]
    return _outlined(
        path("M-8-7-22 6-10 4-11 14 0 7 11 14 10 4 22 6 8-7z", coat)
        + path("M-5-4-11 14 0 7 11 14 5-4z", lining)
        + path("M-11-25v9c0 9 6 14 11 14s11-5 11-14v-9z", SKIN)
        + path("M-7-28q-3-20 11-26-3 10 4 26z", GOLD)
        + path("M-12-25q-3-14-13-6 2-15 14-12 9 3 11 16z", coat)
        + path("M12-25q3-14 13-6-2-15-14-12-9 3-11 16z", lining)
        + path("M-12-27q12-5 24 0v4q-12-5-24 0z", PAPER)
        + "".join(_dot(x, y, 2.6, GOLD) for x, y in bells)
        + line("M-7.5-17q2.5-4 5 0m5 0q2.5-4 5 0", INK, 1)
        + path("M-6.5-11q6.5 2 13 0-2 6-6.5 6t-6.5-6z", "#fff")
        + _dot(0, -14, 2, RED)
    ) + pips(suit, [(0, 39, 34)])


def _king(coat: str, lining: str) -> str:
    return (
        path("M-10-41q-6 9-4 15-3 5 4 6h20q7-1 4-6 2-6-4-15z", _STEEL)
        + path("M-30 0v-9q3-11 20-14h20q17 3 20 14v9z", coat)
        + path("M-9-22h18l-2 22h-14z", lining)
        + path("M-10-24-19-20q6 8 6 20h7q1-12-4-24zM10-24 19-20q-6 8-6 20h-7q-1-12 4-24z", "#fff")
        + line("M-14-20q5 8 4.5 18M14-20q-5 8-4.5 18", INK, 1.3, "1.5 3.5")
        + line("M-27-4q0-9 7-12", GOLD, 1.8, "0 3.5")
        + _face()
        + path("M-9-33q0 6 5 6h8q5 0 5-6 3 14-9 22-12-8-9-22z", _STEEL)
        + path("M0-29q-5-1-7 4 5 1 7-2 2 3 7 2-2-5-7-4z", "#fff")
        + line("M-3-21l1 5m5-5-1 5", INK, 0.5)
        + line("M-1.5-24h3", RED, 1.2)
        + path("M-10-41-13-53-6-48 0-55 6-48 13-53 10-41z", GOLD)
        + path("M-10.5-44h21v4h-21z", lining)
        + line("M-7.5-42h16", PAPER, 1.6, "0 5")
        + path("M21-19v-30l2.5-6 2.5 6v30z", _STEEL)
        + line("M23.5-48v29", INK, 0.4)
        + path("M18-20h11v3h-4v12h-3v-12h-4z", GOLD)
        + _dot(23.5, -12, 3.3, SKIN)
    )


def _queen(coat: str, lining: str) -> str:
    return (
        path("M0-47q-13 0-13 15 0 5-3 9t2 9h28q5-5 2-9t-3-9q0-15-13-15z", _BROWN)
        + path("M-28 0q-1-16 17-19h22q18 3 17 19z", coat)
        + path("M-12-17-6 0h12l6-17z", lining)
        + line("M-14-16-8-2M14-16 8-2", GOLD, 2)
        + line("M-23-5q1-7 6-9", PAPER, 1.6, "0 3.5")
        + path("M-3.5-26v5l-8 2q3 9 11.5 9t11.5-9l-8-2v-5z", SKIN)
        + line("M-6-19q6 8 12 0", RED, 1.8, "0 2.45")
        + _face()
        + path("M0-41q-3 5-9.5 7-1-11 9.5-11t9.5 11q-6.5-2-9.5-7z", _BROWN)
        + f'<path d="M-2.8-26.5q1.5-1.5 2.8-.6 1.3-.9 2.8 .6-2.8 3-5.6 0" '
        f'fill="{RED}" stroke="none"/>'
        + path("M-9-43-11-51q4 4 6-2 3 4 5-2 2 6 5 2 2 6 6 2l-2 8q-9-3-18 0z", GOLD)
        + _dot(0, -48, 1.5, RED)
        + line("M21-9q3-12 1.5-25", GREEN, 1.3)
        + path("M23-22q0-6 5-7 1 6-5 7z", GREEN)
        + path("M22.5-32q-7-1-6-11l4 3 2-6 2 6 4-3q1 10-6 11z", RED)
        + _dot(21, -11, 3, SKIN)
    )


def _jack(coat: str, lining: str) -> str:
    return (
        path("M-10-41q-3 8-2 13-4 5 3 6h18q7-1 3-6 1-5-2-13z", GOLD)
        + path("M-29 0q-2-17 19-21h20q21 4 19 21z", lining)
        + line("M-24-3q0-8 5-13m0 13q0-7 3-12M24-3q0-8-5-13m0 13q0-7-3-12", GOLD, 1.3)
        + path("M-14-20 -12 0h24l2-20-6-2h-16z", coat)
        + line("M0-14v9", GOLD, 2, "0 3.5")
        + path("M-5-25-10-20-5-14 0-19 5-14 10-20 5-25z", "#fff")
        + _face()
        + line("M-2.5-26.5q2.5 1.8 5 0", RED, 1)
        + path("M1-48q2-10 17-8-3 8-17 8z", "#fff")
        + path("M-10-41q-7-6 0-9t18 0 2 9z", coat)
        + path("M-10-43h20v4h-20z", lining)
        + _dot(4, -45, 2, GOLD)
        + path("M22.5-3v-41h2v41z", _BROWN)
        + path("M23.5-56q6 9 0 14-6-5 0-14z", _STEEL)
        + path("M20.5-42h6v2.5h-6z", GOLD)
        + _dot(23.5, -13, 3.2, SKIN)
    )


def _face() -> str:
    return (
        path("M-8.5-41v8c0 7 4.5 10.5 8.5 10.5s8.5-3.5 8.5-10.5v-8z", SKIN)
        + line("M-6-36.5q2-1.3 4 0m4 0q2-1.3 4 0M0-33l-1 3h1.7", INK, 0.6)
        + line("M-3.8-34.2v.4m7.6 0v-.4", INK, 1.7)
    )


def _dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _outlined(shapes: str) -> str:
    pen = f'stroke="{INK}" stroke-width=".6" stroke-linejoin="round" stroke-linecap="round"'
    return f"<g {pen}>{shapes}</g>"
