"""The plugin that a flavor file becomes."""

from collections.abc import Callable, Iterable

import attrs

from fortune_engine.errors import LimitError
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.hooks import CONTENT_HOOKS, Flavor, hookimpl
from fortune_engine.mechanics.limits import MAX_VALUES


@attrs.frozen(repr=False)
class DataFlavor:
    """A flavor that was read from data. It has every hook, and equals any other with the same content.

    Attributes:
        flavor: Who it is.
        content: Its entries, with bare ids.
        data: All of it as canonical JSON, for a save to carry.
        size: How many values that holds.
        origin: What errors call it, such as its file's path.
    """

    flavor: Flavor
    content: tuple[Content, ...]
    data: str = attrs.field(eq=False)
    size: int = attrs.field(eq=False)
    origin: str = attrs.field(eq=False)

    def __repr__(self) -> str:
        return f"<Data flavor: {self.flavor.id}>"

    @hookimpl
    def fortune_flavor(self) -> Flavor:
        return self.flavor


def within_limit(flavors: Iterable[DataFlavor], room: int = 1) -> list[DataFlavor]:
    """The data flavors of one table share one limit. Those past it are never read."""
    taken, size = [], 0
    for flavor in flavors:
        if (size := size + flavor.size) > (limit := room * MAX_VALUES):
            raise LimitError(f"Together the flavor files hold too many values; the limit is {limit:,}.")
        taken.append(flavor)
    return taken


def _hook(kind: type[Content]) -> Callable[[DataFlavor], list[Content]]:
    @hookimpl
    def entries(self: DataFlavor) -> list[Content]:
        return [entry for entry in self.content if type(entry) is kind]

    return entries


for _name, _kind in CONTENT_HOOKS.items():
    setattr(DataFlavor, _name, _hook(_kind))
