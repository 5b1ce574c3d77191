"""The events of encounters and turns."""

import attrs

from fortune_engine.events.basics import CharacterEvent, Event
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted, listed


@saved_as("encounter-started")
@attrs.frozen
class EncounterStarted(Event):
    """Turns begin."""

    order: tuple[Ref, ...]
    surprised: tuple[Ref, ...]

    def _words(self) -> str:
        surprise = f"; surprised: {listed(self.surprised)}" if self.surprised else ""
        return f"An encounter starts, in the order {', '.join(map(str, self.order))}{surprise}."


@saved_as("entered")
@attrs.frozen
class Entered(CharacterEvent):
    """A latecomer enters the encounter."""

    def _words(self) -> str:
        return f"{self.who} will act from the next round."


@saved_as("fled")
@attrs.frozen
class Fled(CharacterEvent):
    """Someone flees or yields, or is `forced` out by another's effect, and is out of the encounter."""

    forced: bool = False

    def _words(self) -> str:
        return f"{self.who} {'is sent out of' if self.forced else 'gives up'} the fight."


@saved_as("round-started")
@attrs.frozen
class RoundStarted(Event):
    """A round begins."""

    round: int

    def _words(self) -> str:
        return f"Round {self.round} begins."


@saved_as("turn-started")
@attrs.frozen
class TurnStarted(CharacterEvent):
    """Someone's turn begins."""

    def _words(self) -> str:
        return f"It is {self.who}'s turn."


@saved_as("turn-passed")
@attrs.frozen
class TurnPassed(CharacterEvent):
    """Someone passes, or is `skipped` because they cannot act."""

    skipped: bool

    def _words(self) -> str:
        return f"{self.who} cannot act." if self.skipped else f"{self.who} passes."


@saved_as("acts-again")
@attrs.frozen
class ActsAgain(CharacterEvent):
    """Someone has an extra action, so it is still their turn."""

    def _words(self) -> str:
        return f"{self.who} acts again."


@saved_as("order-changed")
@attrs.frozen
class OrderChanged(Event):
    """A round begins with another order of turns. It is `secret` if only hidden NPCs changed places."""

    order: tuple[Ref, ...]
    secret: bool = attrs.field(default=False, repr=False)

    def _words(self) -> str:
        return f"The order is now {', '.join(map(str, self.order))}."


@saved_as("nobody-can-act")
@attrs.frozen
class NobodyCanAct(Event):
    """The encounter waits for the GM."""

    def _words(self) -> str:
        return "Nobody can act, so play waits for the GM."


@saved_as("fight-stalled")
@attrs.frozen
class FightStalled(Event):
    """`autoplay` gives up on a fight, in which no health has changed for `quiet` rounds.

    It is a `stalemate` if it cannot end. Otherwise it has only gone on past the limit of rounds.
    """

    stalemate: bool
    quiet: int

    def _words(self) -> str:
        if not self.stalemate:
            return "The fight has gone on past the limit of rounds, though it may yet end."
        cause = f"Nobody has been hurt for {counted(self.quiet, 'round')}" if self.quiet else "Nobody can win"
        return f"{cause}, so the fight is a stalemate."


@saved_as("encounter-ended")
@attrs.frozen
class EncounterEnded(Event):
    """Turns end."""

    def _words(self) -> str:
        return "The encounter ends."
