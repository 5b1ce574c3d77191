"""The events of the cast, the clocks and the GM's books."""

import attrs

from fortune_engine.events.basics import CharacterEvent, Event
from fortune_engine.mechanics.cards import Deck, deck_in_words
from fortune_engine.mechanics.names import Ref, spoken
from fortune_engine.mechanics.saved import saved_as


@saved_as("joined")
@attrs.frozen
class Joined(CharacterEvent):
    """Someone joins the game."""

    summoner: Ref | None = None

    def _words(self) -> str:
        return f"{self.summoner} summons {self.who}." if self.summoner else f"{self.who} joins the game."


@saved_as("left")
@attrs.frozen
class Left(CharacterEvent):
    """Someone leaves the game."""

    def _words(self) -> str:
        return f"{self.who} leaves the game."


@saved_as("given")
@attrs.frozen
class Given(CharacterEvent):
    """The GM or an effect gives gear or a trait."""

    content: Ref

    def _words(self) -> str:
        return f"{self.who} gains {self.content}."


@saved_as("taken")
@attrs.frozen
class Taken(CharacterEvent):
    """The GM or an effect takes gear or a trait."""

    content: Ref

    def _words(self) -> str:
        return f"{self.who} loses {self.content}."


@saved_as("corrected")
@attrs.frozen
class Corrected(CharacterEvent):
    """The GM sets a number."""

    number: str
    before: int
    value: int

    def _words(self) -> str:
        return f"The GM sets {self.who}'s {spoken(self.number)} from {self.before} to {self.value}."


@saved_as("renamed")
@attrs.frozen
class Renamed(CharacterEvent):
    """The GM corrects a name. `who` has the new one, and the same id."""

    before: str

    def _words(self) -> str:
        return f"{self.before} is now called {self.who}."


@saved_as("renumbered")
@attrs.frozen
class Renumbered(CharacterEvent):
    """A hidden NPC gets another name and id, since a newcomer takes those that it had `before` (S2)."""

    before: Ref

    def _words(self) -> str:
        return f"The hidden {self.before} is now {self.who}."


@saved_as("item-passed")
@attrs.frozen
class ItemPassed(CharacterEvent):
    """An item goes from `who` to someone else. It is handed over, unless it is `taken` from them."""

    to: Ref
    item: Ref
    taken: bool

    def _words(self) -> str:
        if self.taken:
            return f"{self.to} takes {self.item} from {self.who}."
        return f"{self.who} hands {self.item} to {self.to}."


@saved_as("revealed")
@attrs.frozen
class Revealed(CharacterEvent):
    """A hidden NPC comes into view."""

    def _words(self) -> str:
        return f"{self.who} is revealed."


@saved_as("clock-moved")
@attrs.frozen
class ClockMoved(Event):
    """A clock is set, or moves by `change`. It now stands at `filled` of its `size`."""

    clock: Ref
    change: int
    filled: int
    size: int

    def _words(self) -> str:
        full = ", and is full" if self.filled == self.size else ""
        return f"The clock {self.clock} stands at {self.filled} of {self.size}{full}."


@saved_as("clock-removed")
@attrs.frozen
class ClockRemoved(Event):
    """The GM takes a clock off the table."""

    clock: Ref

    def _words(self) -> str:
        return f"The clock {self.clock} is put away."


@saved_as("scene-changed")
@attrs.frozen
class SceneChanged(Event):
    """The game moves on to the next scene, whose `title` may be ""."""

    title: str

    def _words(self) -> str:
        return f"A new scene begins: {self.title.rstrip('.')}." if self.title else "A new scene begins."


@saved_as("house-rule-changed")
@attrs.frozen
class HouseRuleChanged(Event):
    """A scene sets a house `rule`, which is named as in `HouseRules`."""

    rule: str
    value: bool | Deck

    def _words(self) -> str:
        if isinstance(self.value, Deck):
            return f"From now on the deck has {deck_in_words(self.value)}."
        return (
            f'From now on the house rule "{self.rule.replace("_", " ")}" is {"on" if self.value else "off"}.'
        )


@saved_as("real-cards-switched")
@attrs.frozen
class RealCardsSwitched(Event):
    """The GM switches real cards and dice `on` or off."""

    on: bool

    def _words(self) -> str:
        return "The table now uses real cards and dice." if self.on else "The engine now draws and rolls."


@saved_as("cancelled")
@attrs.frozen
class Cancelled(Event):
    """The GM drops the pending action."""

    def _words(self) -> str:
        return "The GM cancels the action."


@saved_as("rewound")
@attrs.frozen
class Rewound(Event):
    """The GM takes back all that came after a `revision`."""

    revision: int

    def _words(self) -> str:
        return f"The GM takes the game back to revision {self.revision}."


@saved_as("session-started")
@attrs.frozen
class SessionStarted(Event):
    """A new game session begins."""

    def _words(self) -> str:
        return "A new game session starts."


@saved_as("reseeded")
@attrs.frozen
class Reseeded(Event):
    """The GM starts the generator afresh."""

    def _words(self) -> str:
        return "The GM reseeds the deck."
