"""Answering someone else's action (X3): those who may react are asked in turn order, while it is held."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.flavor.abilities import Reaction
from fortune_engine.flavor.channels import BEFORE_THE_DRAW, OF_THE_ACTOR, Cue
from fortune_engine.flavor.formulas import SELF
from fortune_engine.game.effects.reactions import Reacting, reaction_offer, seat_of
from fortune_engine.game.effects.trigger_firing import takes_in
from fortune_engine.game.model.character import Seat
from fortune_engine.game.model.kit import Granted
from fortune_engine.game.model.moves import Answer, React
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.check_modifiers import note_paid
from fortune_engine.game.rules.turns import in_order
from fortune_engine.game.stack.asker import as_seen_by
from fortune_engine.game.stack.questions import Choice, Offer
from fortune_engine.game.stack.table import REACTED, Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed


def opened(table: Table, cue: Cue, occasion: Occasion, held: "Interrupted | None" = None) -> bool:
    """Let others react, if any might. If so, `held` goes on only when they have had their say."""
    if "response" not in table.index.channels or not is_open(table, occasion):
        return False
    seen = in_plain_sight(table, occasion)
    if (occasion.targets and not seen.targets) or not (able := reactors(table, cue, seen)):
        return False
    table.stack.append(Opening(cue, seen, able, held))
    return True


def is_open(table: Table, occasion: Occasion) -> bool:
    """Nobody can answer what a reaction does, or someone hidden."""
    return not table[occasion.who].hidden and not any(isinstance(frame, Reacting) for frame in table.stack)


def in_plain_sight(table: Table, occasion: Occasion) -> Occasion:
    """A hidden target changes nothing for the others (S2)."""
    seen = tuple(who for who in occasion.targets if not table[who].hidden)
    return occasion if seen == occasion.targets else attrs.evolve(occasion, targets=seen)


def reactors(table: Table, cue: Cue, occasion: Occasion) -> tuple[str, ...]:
    """Those who might answer, in turn order."""

    def might(who: str, offer: Granted[Reaction]) -> bool:
        seat = seat_of(table, who, offer.effect)
        return as_seen_by(seat, partial(_answers, table, who, cue, occasion, offer))

    order = table.encounter.order if table.encounter else table
    able = [
        who
        for who in order
        if any(cue in o.effect._answered and might(who, o) for o in table.kit(who).responses)
    ]
    return tuple(able) if table.encounter else in_order(table, able)


def _answers(table: Table, who: str, cue: Cue, occasion: Occasion, offer: Granted[Reaction]) -> bool:
    reaction, subject = offer.effect, occasion.who if cue in OF_THE_ACTOR else occasion.targets[0]
    # An action is not someone else's for whoever makes it, but harm from the GM is nobody's.
    own_action = who == occasion.who and (who != subject or cue in BEFORE_THE_DRAW)
    spent = not reaction.automatic and (who, REACTED) in table.paid
    # An ability that attacks gives both cues, and is answered once.
    again = cue == "attack" and "ability" in reaction._answered and "ability" in occasion.tags
    if cue not in reaction._answered or own_action or spent or again:
        return False
    return takes_in(table, who, offer.source, occasion, reaction.whose or SELF, subject)


@saved_as("interrupted", family=True)
@inner_value
class Interrupted(Frame):
    """The rest of an action, which a reaction may cancel or turn aside."""

    occasion: Occasion

    @property
    def source(self) -> Ref | None:
        """The weapon or the ability that is being used."""
        return None

    def turned_to(self, who: str) -> "Interrupted":
        return self


@saved_as("opening")
@inner_value
class Opening(Choice):
    """The first of the `reactors` may answer the cue."""

    kind = "reaction"
    accept_label = "Let it be"
    cue: Cue
    occasion: Occasion
    reactors: tuple[str, ...]
    held: Interrupted | None

    @property
    def about(self) -> str:
        return self.reactors[0] if self.reactors else self.occasion.who

    def seat(self, table: Table) -> Seat:
        return table[self.about].controller

    def prompt(self, table: Table) -> str:
        return f"{self._happening(table)} {table.ref(self.about)} may react."

    def _happening(self, table: Table) -> str:
        actor, targets = table.ref(self.occasion.who), listed(map(table.ref, self.occasion.targets))
        happening = {
            "ability": f"{actor} is using {self.held and self.held.source}{targets and f' on {targets}'}",
            "attack": f"{actor} is attacking {targets}",
            "hit": f"{targets} is about to be hit for {self.occasion.damage}, before armor",
            "hurt": f"{targets} has taken {self.occasion.damage} damage",
            "miss": f"{actor} has missed {targets}",
        }
        return f"{happening[self.cue]}."

    def facts(self, table: Table) -> tuple[bool | None, int]:
        return None, self.occasion.damage

    def details(self, table: Table) -> dict[str, Any]:
        actor, targets = self.occasion.who, self.occasion.targets
        return {"cue": self.cue, "actor": actor, "targets": targets, "source": self.held and self.held.source}

    def _reactions(self, table: Table, *, automatic: bool) -> list[Answer]:
        offers = table.kit(self.about).responses if self.reactors else ()
        return [
            React(id)
            for id in {
                o.ref.id: o
                for o in offers
                if self.cue in o.effect._answered and o.effect.automatic == automatic
            }
        ]

    def candidates(self, table: Table) -> Sequence[Answer]:
        return self._reactions(table, automatic=False)

    def offer(self, table: Table, answer: Answer) -> Offer:
        if not isinstance(answer, React):
            raise self.misfit(table, answer)
        allows = partial(_answers, table, self.about, self.cue, self.occasion)
        resume = partial(self._resume, table)
        return reaction_offer(table, self.about, answer, self.occasion, self._used(table), allows, resume)

    def _used(self, table: Table) -> tuple[str, ...]:
        return ()

    def _resume(self, table: Table, offer: Granted[Reaction], used: tuple[str, ...]) -> None:
        if not offer.effect.automatic:
            note_paid(table, self.about, REACTED)
        self._ask_next(table)

    def _ask_next(self, table: Table) -> None:
        table.stack.append(attrs.evolve(self, reactors=self.reactors[1:]))

    def run(self, table: Table) -> None:
        if not self.reactors:
            table.stack += [self.held] if self.held else []
            return
        # A reaction's consequences look for the opening on the stack, as they do while someone is asked.
        table.stack.append(self)
        deeds = []
        for answer in self._reactions(table, automatic=True):
            with suppress(IllegalMoveError):
                deeds.append(self.offer(table, answer).deed)
        table.stack.pop()
        if deeds:
            deeds[0]()
        else:
            self._ask_next(table)
