"""The modifiers that decide which others apply: they add tags, ignore them, or switch entries off."""

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.formulas.facts import AGAINST
from fortune_engine.flavor.formulas.tree import Voice
from fortune_engine.flavor.modifiers import Defined, Does
from fortune_engine.flavor.stats import STATS, Change, Stat, stat_facts
from fortune_engine.mechanics.names import one_of, spoken, to_tags
from fortune_engine.mechanics.wording import listed


@attrs.frozen
class _OfTags(Defined):
    """It is on or off, and has no stat."""

    what: tuple[str, ...] = attrs.field(converter=to_tags)

    def __attrs_post_init__(self) -> None:
        if not self.what:
            raise BadValueError(f"{type(self).__name__} needs what=, which is one tag or more.")

    def _does(self) -> list[Does]:
        return [("add", 1, None)]

    @property
    def _voice(self) -> Voice:
        return self.reach.voice


@attrs.frozen
class CountsAs(_OfTags):
    """Your checks and attacks get more tags: `CountsAs("silver", situation="unarmed")`.

    Attributes:
        what: The tags. They are added as the check begins, and stay through its hits.
    """

    @property
    def _channel(self) -> Channel:
        return "tags"

    def _gains_by(self, change: Change) -> set[int]:
        return {1, -1}

    def describe(self) -> str:
        return f"checks and attacks count as {listed(map(spoken, self.what))}"


def _stat(value: Stat | None) -> Stat | None:
    return None if value is None else one_of(value, STATS, "stat")


@attrs.frozen
class Ignore(_OfTags):
    """Other modifiers do not count against you: `Ignore("darkness")`. What they do for you still counts.

    Attributes:
        what: Tags. A modifier is ignored if it looks for one, or if its content has one as its id or a tag.
        only: The one stat in which they are ignored.
        reach: With `"opponent"`, it is their modifiers that do not count against you.
    """

    only: Stat | None = attrs.field(default=None, kw_only=True, converter=_stat)

    @property
    def _channel(self) -> Channel:
        return "ignore"

    def _gains_by(self, change: Change) -> set[int]:
        return {-1} if self.reach.among <= AGAINST else {1}

    def describe(self) -> str:
        only = f" in {stat_facts(self.only).noun}" if self.only else ""
        verb = "does" if len(self.what) == 1 else "do"
        what = listed(map(spoken, self.what))
        if self.reach.among <= AGAINST:
            return f"the {what} of {self.reach.words()} {verb} not count against you{only}"
        return f"{what} {verb} not count against {self.reach.tree.crowd(Voice())}{only}"

    def _clauses(self) -> list[str]:
        return super()._clauses()[self.reach != "self" :]


@attrs.frozen
class Suppress(_OfTags):
    """Your other entries do nothing while you have this: `Suppress("power")`.

    Attributes:
        what: Their ids or tags. `"power"` means all of your powers.
    """

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.when or self.situation or self.reach != "self":
            raise BadValueError(
                "Suppress always holds, for whoever has it. To switch something off for a while, "
                "or for someone else, give them a condition that has it."
            )

    @property
    def _channel(self) -> Channel:
        return "suppress"

    def _gains_by(self, change: Change) -> set[int]:
        return {1, -1}

    def describe(self) -> str:
        names = ("powers" if each == "power" else f'"{spoken(each)}"' for each in self.what)
        return f"switches off your {listed(names)}"
