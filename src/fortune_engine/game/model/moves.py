"""The players' moves: actions, and answers to what is pending."""

from collections.abc import Iterable

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.mechanics.field_checks import check_each_field
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import brief, several


def one_or_more(value: str | Iterable[str] | None) -> tuple[str, ...]:
    return (value,) if type(value) is str else several(value)


def _cards(value: Iterable[int]) -> tuple[int, ...]:
    return several(value)


@saved_as("move", family=True)
@attrs.frozen
class Move:
    """The base of every move. A move is plain data: nothing is checked until it is played."""


def check_fields(move: Move) -> None:
    if not isinstance(move, Move):
        hint = f" Write {move.__name__}(...)." if isinstance(move, type) and issubclass(move, Move) else ""
        raise BadValueError(f"{brief(move)} is not a move.{hint}")
    check_each_field(move, type(move).__name__)


@attrs.frozen
class Action(Move):
    """A move that a character makes."""

    who: str


@saved_as("check")
@attrs.frozen
class Check(Action):
    """Draw cards for an attribute. It does not take the turn.

    Attributes:
        situation: Tags that bring edges and hindrances into play.
        advantage: The GM's to give. Negative for disadvantage.
        helper: Someone who helps, which gives advantage 1. The GM's to give (G3).
        clock: The clock of an extended task, which the Greens fill. The GM's to give (G4).
    """

    attribute: str
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    advantage: int = attrs.field(default=0, kw_only=True)
    helper: str | None = attrs.field(default=None, kw_only=True)
    clock: str | None = attrs.field(default=None, kw_only=True)


@saved_as("attack")
@attrs.frozen
class Attack(Action):
    """Attack one target, or several with an Area Effect weapon.

    Attributes:
        weapon: The default is the one that does most for this attacker, of those that can reach.
            Of several copies the best is used, and "pistol#2" names the second.
        far: The targets are out of reach, so the weapon must be Ranged.
        situation: The GM's to give, as is `advantage`.
    """

    targets: tuple[str, ...] = attrs.field(converter=one_or_more)
    weapon: str | None = attrs.field(default=None, kw_only=True)
    far: bool = attrs.field(default=False, kw_only=True)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    advantage: int = attrs.field(default=0, kw_only=True)


@saved_as("heal")
@attrs.frozen
class Heal(Action):
    """Treat someone, or oneself. `situation` and `advantage` are the GM's to give."""

    target: str
    method: str = attrs.field(default="core:aid", kw_only=True)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    advantage: int = attrs.field(default=0, kw_only=True)


@saved_as("use")
@attrs.frozen
class Use(Action):
    """Use a power, or another ability that a flavor gives. The keywords are those of `Attack`."""

    ability: str
    targets: tuple[str, ...] = attrs.field(default=(), converter=one_or_more)
    far: bool = attrs.field(default=False, kw_only=True)
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    advantage: int = attrs.field(default=0, kw_only=True)


@saved_as("luck-test")
@attrs.frozen
class LuckTest(Action):
    """Roll d100 against the Luck score. The keywords are those of `D100Test`."""

    modifier: int = attrs.field(default=0, kw_only=True)
    helper: str | None = attrs.field(default=None, kw_only=True)
    clock: str | None = attrs.field(default=None, kw_only=True)


@saved_as("d100-test")
@attrs.frozen
class D100Test(Action):
    """Roll d100 against a target number. The keywords are the GM's to give.

    Attributes:
        modifier: It moves the target.
        helper: Someone who helps, which makes the one `Reroll` of a failure free (G3).
        clock: The clock of an extended task, which the degrees of a success fill (G4).
    """

    target: int
    modifier: int = attrs.field(default=0, kw_only=True)
    helper: str | None = attrs.field(default=None, kw_only=True)
    clock: str | None = attrs.field(default=None, kw_only=True)


@saved_as("change-story")
@attrs.frozen
class ChangeStory(Action):
    """Spend a Luck Point to change the story. The words are recorded in the event."""

    words: str


@saved_as("burn-luck")
@attrs.frozen
class BurnLuck(Action):
    """Burn Luck for an effect that the GM narrates. It can be played at any time."""

    amount: int
    words: str


@saved_as("hand-over")
@attrs.frozen
class HandOver(Action):
    """Hand some `gear` `to` anyone, with its uses and conditions. In an encounter it takes the turn."""

    to: str
    gear: str


@saved_as("end-turn")
@attrs.frozen
class EndTurn(Move):
    """Pass the turn."""


@attrs.frozen
class Answer(Move):
    """A move that answers `game.pending`."""


@saved_as("accept")
@attrs.frozen
class Accept(Answer):
    """Spend nothing more, and let it stand."""


@saved_as("redraw")
@attrs.frozen(kw_only=True)
class Redraw(Answer):
    """Pay 1 fortune to redraw. For an NPC, it is the bad fortune of `payer`, or of the PC who has most.

    A decision lists up to ten pools. Any other can be named all the same.
    """

    payer: str | None = None


@saved_as("soak")
@attrs.frozen(kw_only=True)
class Soak(Answer):
    """Pay 1 fortune for a Tough check against waiting damage. `payer` is as for `Redraw`."""

    payer: str | None = None


@saved_as("reroll")
@attrs.frozen(kw_only=True)
class Reroll(Answer):
    """Reroll a failure, for 1 Luck Point or by burning 3 Luck. A helper makes it free on a d100 test."""

    burn: bool = False


@saved_as("add-degree")
@attrs.frozen(kw_only=True)
class AddDegree(Answer):
    """Add a degree or a Green to a success, for 1 Luck Point or by burning 1 Luck."""

    burn: bool = False


@saved_as("negate-critical")
@attrs.frozen
class NegateCritical(Answer):
    """Burn 5 Luck to make a critical failure an ordinary one."""


@saved_as("ignore-wound")
@attrs.frozen
class IgnoreWound(Answer):
    """Burn 10 Luck to ignore a wound's effects."""


@saved_as("permit-cheat-death")
@attrs.frozen
class PermitCheatDeath(Answer):
    """The GM lets a character cheat the death that a flavor's effect brings."""


@saved_as("cheat-death")
@attrs.frozen
class CheatDeath(Answer):
    """Burn 10 Luck to survive."""


@saved_as("bring-in")
@attrs.frozen
class BringIn(Answer):
    """Pay for an edge or a hindrance to count, under the house rule `traits_cost_fortune`."""

    trait: str


@saved_as("react")
@attrs.frozen
class React(Answer):
    """Take an option that a flavor offers."""

    reaction: str


@saved_as("choose")
@attrs.frozen
class Choose(Answer):
    """Answer a flavor's choice with an option's name, or with the character who is picked."""

    option: str


@saved_as("drew")
@attrs.frozen
class Drew(Answer):
    """The real cards that were drawn, discards too, as -2, -1, 1 or 2."""

    cards: tuple[int, ...] = attrs.field(converter=_cards)


@saved_as("rolled")
@attrs.frozen
class Rolled(Answer):
    """The real d100 that was rolled."""

    roll: int
