"""The players' moves: actions, and answers to what is pending."""

from collections.abc import Iterable

import attrs

from fortune_engine.mechanics.limits import several


def one_or_more(value: str | Iterable[str] | None) -> tuple[str, ...]:
    return (value,) if type(value) is str else several(value)


def _cards(value: Iterable[int]) -> tuple[int, ...]:
    return several(value)


@attrs.frozen(slots=False)
class Move:
    """The base of every move. A move is plain data: nothing is checked until it is played."""

    _checked = False


@attrs.frozen
class Action(Move):
    """A move that a character makes."""

    who: str


@attrs.frozen
class Check(Action):
    """Draw cards for an attribute. It does not take the turn.

    Attributes:
        situation: Tags that bring edges and hindrances into play.
        advantage: The GM's to give. Negative for disadvantage.
    """

    attribute: str
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    advantage: int = attrs.field(default=0, kw_only=True)


@attrs.frozen
class Attack(Action):
    """Attack one target, or several with an Area Effect weapon.

    Attributes:
        weapon: The default is the best that can reach.
        far: The targets are out of reach, so the weapon must be Ranged.
        situation: The GM's to give, as is `advantage`.
    """

    targets: tuple[str, ...] = attrs.field(converter=one_or_more)
    weapon: str | None = attrs.field(default=None, kw_only=True)
    far: bool = attrs.field(default=False, kw_only=True)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    advantage: int = attrs.field(default=0, kw_only=True)


@attrs.frozen
class Heal(Action):
    """Treat someone, or oneself. `situation` and `advantage` are the GM's to give."""

    target: str
    method: str = attrs.field(default="core:aid", kw_only=True)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    advantage: int = attrs.field(default=0, kw_only=True)


@attrs.frozen
class Use(Action):
    """Use a power, or another ability that a flavor gives. The keywords are those of `Attack`."""

    ability: str
    targets: tuple[str, ...] = attrs.field(default=(), converter=one_or_more)
    far: bool = attrs.field(default=False, kw_only=True)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    advantage: int = attrs.field(default=0, kw_only=True)


@attrs.frozen
class LuckTest(Action):
    """Roll d100 against the Luck score. `modifier` is the GM's to give."""

    modifier: int = attrs.field(default=0, kw_only=True)


@attrs.frozen
class D100Test(Action):
    """Roll d100 against a target number. `modifier` is the GM's to give."""

    target: int
    modifier: int = attrs.field(default=0, kw_only=True)


@attrs.frozen
class ChangeStory(Action):
    """Spend a Luck Point to change the story. The words are recorded in the event."""

    words: str


@attrs.frozen
class BurnLuck(Action):
    """Burn Luck for an effect that the GM narrates. It can be played at any time."""

    amount: int
    words: str


@attrs.frozen
class EndTurn(Move):
    """Pass the turn."""


@attrs.frozen
class Answer(Move):
    """A move that answers `game.pending`."""


@attrs.frozen
class Accept(Answer):
    """Spend nothing more, and let it stand."""


@attrs.frozen(kw_only=True)
class Redraw(Answer):
    """Pay 1 fortune to redraw. For an NPC, it is the bad fortune of `payer`, or of the PC who has most.

    A decision lists up to ten pools. Any other can be named all the same.
    """

    payer: str | None = None


@attrs.frozen(kw_only=True)
class Soak(Answer):
    """Pay 1 fortune for a Tough check against waiting damage. `payer` is as for `Redraw`."""

    payer: str | None = None


@attrs.frozen(kw_only=True)
class Reroll(Answer):
    """Reroll a failure, for 1 Luck Point or by burning 3 Luck."""

    burn: bool = False


@attrs.frozen(kw_only=True)
class AddDegree(Answer):
    """Add a degree or a Green to a success, for 1 Luck Point or by burning 1 Luck."""

    burn: bool = False


@attrs.frozen
class NegateCritical(Answer):
    """Burn 5 Luck to make a critical failure an ordinary one."""


@attrs.frozen
class IgnoreWound(Answer):
    """Burn 10 Luck to ignore a wound's effects."""


@attrs.frozen
class PermitCheatDeath(Answer):
    """The GM lets a character cheat the death that a flavor's effect brings."""


@attrs.frozen
class CheatDeath(Answer):
    """Burn 10 Luck to survive."""


@attrs.frozen
class BringIn(Answer):
    """Pay for an edge or a hindrance to count, under the house rule `traits_cost_fortune`."""

    trait: str


@attrs.frozen
class React(Answer):
    """Take an option that a flavor offers."""

    reaction: str


@attrs.frozen
class Drew(Answer):
    """The real cards that were drawn, discards too, as -2, -1, 1 or 2."""

    cards: tuple[int, ...] = attrs.field(converter=_cards)


@attrs.frozen
class Rolled(Answer):
    """The real d100 that was rolled."""

    roll: int
