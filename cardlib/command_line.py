"""What the ``cardlib`` and ``cardgrade`` commands share."""

from typing import Any

from typer.core import TyperCommand


class StrictCommand(TyperCommand):
    """Refuses a repeated option, of which only the last would count."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            if given.count(option) > 1 and not option.multiple:
                ctx.fail(f"{option.opts[0]} is given more than once. Give just one.")
        return super().parse_args(ctx, args)
