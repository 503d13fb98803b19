"""A property that is calculated each time it is read."""

from typing import Any

from grading.checking import Exercise, expect

rectangle = Exercise("rectangle", "Rectangle", retired=True)


@rectangle.check(
    needs="area",
    cases=lambda rng: [{"width": rng.randint(3, 9), "height": height} for height in (4, 7)],
    hints=[
        "Look at how `LiveBasket` calculates its total each time it is asked.",
        "Use the two attributes as they are now, through `self`, and return the result.",
    ],
)
def area_follows_the_sides(Rectangle: Any, width: int, height: int) -> None:
    """The area is right, even after a side changes."""
    box = Rectangle(width, height)
    expect(box.area, width * height)
    box.width = 10
    expect(box.area, 10 * height)
    box.height = 3
    expect(box.area, 30)


@rectangle.mistake(wrong={"    @property\n    def area(self):\n": "", "return": "self.area ="})
def stored_area(Rectangle: Any) -> bool:
    """The area is stored, so it keeps its old value. Calculate it each time it is read."""
    box = Rectangle(3, 4)
    before = box.area
    box.width = 10
    return bool(before == box.area == 12)
