"""What the two simulations share: checks on their arguments, seeded numbers, and progress."""

import inspect
import random
from collections.abc import Callable, Iterable, Iterator

from cardlib.arguments import require_seed

BAR_STEPS = 25


def name_of(strategy: Callable[..., object]) -> str:
    """Name a strategy at the start of a sentence."""
    name = getattr(strategy, "__name__", type(strategy).__name__)
    return "Your strategy" if name == "<lambda>" else f"The strategy {name}"


def require_strategy(strategy: Callable[..., object], *parameters: str) -> None:
    """Raise an error unless this is a function that can be called with these parameters."""
    wanted = f"a function like `def my_strategy({', '.join(parameters)}):`"
    if isinstance(strategy, type):
        name = strategy.__name__
        raise TypeError(f"A strategy is {wanted}. {name} is a class: make one with {name}(...).")
    if not callable(strategy):
        raise TypeError(
            f"A strategy is {wanted}, not {strategy!r}. Give its name with no brackets after it."
        )
    try:
        inspect.signature(strategy).bind(*parameters)
    except TypeError as error:
        raise TypeError(f"{name_of(strategy)} must be {wanted} ({error}).") from None
    except ValueError:  # some built-in functions do not say what they take
        return


def random_numbers(seed: int | None) -> Iterator[float]:
    """Give endless numbers from 0 up to 1, the same for a seed in every version of Python."""
    require_seed(seed)
    return iter(random.Random(seed).random, None)


def counted(count: int, unit: str, progress: bool | None, long_run: int) -> Iterable[int]:
    """Count from 1 to ``count``, showing progress if asked to, or else if the run is long."""
    if not isinstance(count, int) or isinstance(count, bool):
        raise TypeError(f"The number of {unit} is a whole number, such as 100, not {count!r}.")
    if count < 1:
        raise ValueError(f"The number of {unit} must be at least 1, not {count}.")
    if progress is None:
        progress = count >= long_run
    return _with_progress(count, unit) if progress else range(1, count + 1)


def _with_progress(count: int, unit: str) -> Iterator[int]:
    """The bar never depends on the clock, so a notebook stores the same output on any machine."""
    done = 0
    for step in range(BAR_STEPS + 1):
        yield from range(done + 1, (done := count * step // BAR_STEPS) + 1)
        bar = "#" * step + "." * (BAR_STEPS - step)
        end = "\n" if step == BAR_STEPS else ""
        print(f"\r[{bar}] {done:,} of {count:,} {unit}", end=end, flush=True)
