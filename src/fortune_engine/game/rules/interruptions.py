"""Answering someone else's action (X3): those who may react are asked in turn order, while it is held."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.events import CameToNothing, HitRedirected
from fortune_engine.flavor.abilities import Reaction
from fortune_engine.flavor.action_consequences import CancelAction, TakeHit
from fortune_engine.flavor.channels import BEFORE_THE_DRAW, Cue
from fortune_engine.game.effects.aims import plan_consequence
from fortune_engine.game.effects.firing import Origin
from fortune_engine.game.effects.reactions import Reacting, reaction_offer
from fortune_engine.game.model.character import Seat
from fortune_engine.game.model.moves import Answer, React
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.checks import note_paid
from fortune_engine.game.rules.turns import in_order
from fortune_engine.game.stack.questions import Choice, Offer
from fortune_engine.game.stack.table import REACTED, Deed, Frame, Table
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed


def opened(table: Table, cue: Cue, occasion: Occasion, held: "Interrupted | None" = None) -> bool:
    """Let others react, if any might. If so, `held` goes on only when they have had their say."""
    if "response" not in table.index.channels or any(isinstance(frame, Reacting) for frame in table.stack):
        return False
    if any(table[who].hidden for who in (occasion.who, *occasion.targets)):
        return False
    order = table.encounter.order if table.encounter else table
    able = [
        who
        for who in order
        if any(_answers(table, who, offer.effect, cue, occasion) for offer in table.kit(who).responses)
    ]
    if able:
        table.stack.append(
            Opening(cue, occasion, tuple(able if table.encounter else in_order(table, able)), held)
        )
    return bool(able)


def _answers(table: Table, who: str, reaction: Reaction, cue: Cue, occasion: Occasion) -> bool:
    subject = occasion.who if cue in BEFORE_THE_DRAW else occasion.targets[0]
    whose = "self" if subject == who else "ally" if table[subject].side == table[who].side else "foe"
    # An action is not someone else's for whoever makes it, but harm from the GM is nobody's.
    own_action = who == occasion.who and (who != subject or cue in BEFORE_THE_DRAW)
    spent = not reaction.automatic and (who, REACTED) in table.paid
    return reaction.to == cue and reaction.whose in (whose, "anyone") and not own_action and not spent


@saved_as("interrupted", family=True)
@attrs.frozen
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
@attrs.frozen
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
        actor, targets = table.ref(self.occasion.who), listed(map(table.ref, self.occasion.targets))
        happening = {
            "ability": f"{actor} is using {self.held and self.held.source}{targets and f' on {targets}'}",
            "attack": f"{actor} is attacking {targets}",
            "hit": f"{targets} is about to be hit for {self.occasion.damage}, before armor",
            "hurt": f"{targets} has taken {self.occasion.damage} damage",
            "miss": f"{actor} has missed {targets}",
        }
        return f"{happening[self.cue]}. {table.ref(self.about)} may react."

    def facts(self, table: Table) -> tuple[bool | None, int]:
        return None, self.occasion.damage

    def details(self, table: Table) -> dict[str, Any]:
        actor, targets = self.occasion.who, self.occasion.targets
        return {"cue": self.cue, "actor": actor, "targets": targets, "source": self.held and self.held.source}

    def _reactions(self, table: Table, *, automatic: bool) -> list[Answer]:
        offers = table.kit(self.about).responses if self.reactors else ()
        return [React(id) for id in {o.ref.id: o for o in offers if o.effect.automatic == automatic}]

    def candidates(self, table: Table) -> Sequence[Answer]:
        return self._reactions(table, automatic=False)

    def offer(self, table: Table, answer: Answer) -> Offer:
        if not isinstance(answer, React):
            raise self.misfit(table, answer)
        who = self.about

        def resume(reaction: Reaction, _: tuple[str, ...]) -> None:
            if not reaction.automatic:
                note_paid(table, who, REACTED)
            self._ask_next(table)

        def allows(reaction: Reaction) -> bool:
            return _answers(table, who, reaction, self.cue, self.occasion)

        return reaction_offer(table, who, answer, self.occasion, (), allows, resume)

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


def _latest(table: Table) -> tuple[int, Opening] | None:
    found = [(place, frame) for place, frame in enumerate(table.stack) if isinstance(frame, Opening)]
    return found[-1] if found else None


@plan_consequence.register
def _settle(consequence: TakeHit | CancelAction, table: Table, origin: Origin, who: str) -> Deed | None:
    """Either way, nobody else is asked."""
    place, opening = _latest(table) or (0, None)
    if opening is None or (held := opening.held) is None:
        return None
    occasion = opening.occasion

    def deed(rest: Interrupted | None, event: Callable[[], None]) -> None:
        table.stack[place] = attrs.evolve(opening, reactors=(), held=rest)
        event()

    if isinstance(consequence, CancelAction):
        return partial(deed, None, partial(table.tell, CameToNothing, table.ref(occasion.who), True))
    if opening.cue != "hit" or who in occasion.targets:
        return None
    told = partial(table.tell, HitRedirected, table.ref(who), table.ref(occasion.targets[0]))
    return partial(deed, held.turned_to(who), told)
