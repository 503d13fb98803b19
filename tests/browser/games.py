"""Plays a table in a real page, by mouse or by keyboard."""

from playwright.sync_api import expect

MOST_TABS = 40
IMPORTS = "from cardlib import *\nfrom cardlib.ui import *\n"
# A script moves faster than anyone can read a card.
HASTE = "from cardlib.ui import _timing; _timing.READING_SECONDS = 0\n"


class Table:
    """The table in a cell's output area."""

    def __init__(self, output, by="mouse"):
        self.root = output.locator(".cl-table")
        self.news = self.root.locator(".cl-news")
        self._by = by
        self._keys = ["Enter", "Space"]
        expect(self.news).to_be_visible()

    def button(self, name):
        return self.root.get_by_role("button", name=name)

    def press(self, name):
        """Click a button, or Tab to it and press Enter and Space by turns."""
        button = self.button(name)
        if self._by == "mouse":
            button.click()
        else:
            self.tab_to(button)
            self._keys.reverse()
            self.root.page.keyboard.press(self._keys[0])

    def tab_to(self, control):
        expect(control).to_be_visible()
        for _ in range(MOST_TABS):
            key = control.evaluate(
                """control => {
                    const now = document.activeElement;
                    const isBehind = now.compareDocumentPosition(control) & 2;
                    return now === control ? null : isBehind ? "Shift+Tab" : "Tab";
                }"""
            )
            if key is None:
                return
            self.root.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {control}")

    def expect_focus_kept(self):
        expect(self.root.locator("button:focus")).to_have_count(1)

    def expect_no_overflow(self):
        """Nothing sticks out of the felt, and the felt does not stick out of the window."""
        outside = self.root.locator(".cl-felt").evaluate(
            """felt => {
                felt.getAnimations({subtree: true}).forEach(animation => animation.finish());
                const edge = felt.getBoundingClientRect();
                const parts = [...felt.querySelectorAll("svg, button, b, small, label")];
                const out = parts.filter(each => {
                    const box = each.getBoundingClientRect();
                    return box.width && (box.left < edge.left || box.right > edge.right);
                });
                return [...out, ...(edge.right > innerWidth ? [felt] : [])].map(e => e.outerHTML);
            }"""
        )
        assert outside == []


def expect_legible(part):
    """No word or number is split between lines, or sticks out of its house, button or panel."""
    spoilt = part.evaluate(
        """part => {
            const frames = ".cl-house,.cl-seat,button,.cl-felt,.cl-panel,.cg,.cl-steps,.sheet";
            const unread = "style,svg,.cl-spoken,.cl-door,.cl-lines,.listing,.cl-who>[title]";
            const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), spoilt = [];
            for (let text; (text = texts.nextNode()); ) {
                const frame = text.parentElement.closest(frames)?.getBoundingClientRect();
                if (!frame || text.parentElement.closest(unread)) continue;
                for (const word of text.data.matchAll(/[\\w\\u00c0-\\u017f]+/g)) {
                    const range = new Range();
                    range.setStart(text, word.index);
                    range.setEnd(text, word.index + word[0].length);
                    const pieces = [...range.getClientRects()].filter(piece => piece.width);
                    const isOut = piece => piece.left < frame.left || piece.right > frame.right;
                    if (pieces.length > 1 || pieces.some(isOut)) spoilt.push(word[0]);
                }
            }
            return spoilt;
        }"""
    )
    assert spoilt == []
