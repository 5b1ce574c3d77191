"""Damage, in the order of K3: the sum, less armor, less the soak (K4), and then health."""

from collections.abc import Iterable, Sequence

import attrs

from fortune_engine.errors import say
from fortune_engine.events import Hit, Hurt, Line, Soaked
from fortune_engine.events.basics import NearMisses
from fortune_engine.flavor.abilities import Reaction
from fortune_engine.flavor.stats import changed
from fortune_engine.game.effects.about_to_happen import Impending, impends
from fortune_engine.game.effects.expiry import use_up
from fortune_engine.game.effects.payers import fortune_offer, has_the_means, other_payers
from fortune_engine.game.effects.presence import absence, can_act
from fortune_engine.game.effects.reactions import players_turn, reaction_offer, reactions
from fortune_engine.game.effects.stat_changes import (
    Adjustment,
    adjustments,
    check_allowed,
    lines_from,
    switched_on,
    total_of,
)
from fortune_engine.game.effects.step_results import tally
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import Seat, with_numbers
from fortune_engine.game.model.kit import Granted
from fortune_engine.game.model.moves import Answer, React, Soak
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.checks import begin_check
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.game.rules.health import past_temporary_health
from fortune_engine.game.rules.interruptions import Interrupted, opened
from fortune_engine.game.rules.luck_options import refuse
from fortune_engine.game.rules.wounds import Falling
from fortune_engine.game.stack.questions import Choice, Offer
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as

_SOAK = Soak()

IRREDUCIBLE = "irreducible"
"""The tag of damage that nothing lessens."""


def hardened(table: Table, occasion: Occasion) -> Occasion:
    """With the tag `IRREDUCIBLE`, if whoever deals the damage has that stat."""
    found = adjustments(table, "irreducible", occasion.who, occasion)
    if found and switched_on(table, occasion.who, found):
        return attrs.evolve(occasion, tags=(*occasion.tags, IRREDUCIBLE))
    return occasion


def harm_with(table: Table, victim: str, occasion: Occasion, line: Line, *, direct: bool) -> None:
    """The harm of an effect, with what its holder adds to all the damage that they deal to others."""
    lines = [line]
    if occasion.who != victim:
        lines += lines_from(
            table, occasion.who, line.amount, adjustments(table, "all-damage", occasion.who, occasion)
        )
        occasion = hardened(table, occasion)
    hit(table, victim, occasion, lines, direct=direct)


def hit(
    table: Table,
    victim: str,
    occasion: Occasion,
    lines: list[Line],
    *,
    direct: bool = False,
    slips: NearMisses = (),
) -> None:
    """Deal the damage in `lines`. Direct harm skips armor and soak, and nobody can react to it."""
    if "before-harm-dealt" in table.index.channels and occasion.who != victim and table[victim].standing:
        damage = max(0, total_of(lines))
        event = Dealing(victim, occasion.dealing(damage), damage, tuple(lines), direct, slips)
        if impends(table, "before-harm-dealt", occasion.who, event):
            return
    _send(table, victim, occasion, lines, direct, slips)


@saved_as("dealing")
@inner_value
class Dealing(Impending):
    """Damage as its dealer is about to deal it."""

    lines: tuple[Line, ...]
    direct: bool
    near_misses: NearMisses

    def changed_by(self, line: Line) -> "Dealing":
        return attrs.evolve(super().changed_by(line), lines=(*self.lines, line))

    def land(self, table: Table) -> None:
        _send(
            table, self.recipient, self.occasion.dealing(0), list(self.lines), self.direct, self.near_misses
        )


def _send(
    table: Table, victim: str, occasion: Occasion, lines: list[Line], direct: bool, slips: NearMisses
) -> None:
    if not direct and "response" in table.index.channels and table[victim].standing:
        aimed = attrs.evolve(occasion, targets=(victim,), damage=max(0, total_of(lines)))
        if opened(table, "hit", aimed, Incoming(occasion, victim, tuple(lines), slips)):
            return
    _receive(table, victim, occasion, lines, direct, slips)


@saved_as("incoming")
@inner_value
class Incoming(Interrupted):
    """A hit with the attacker's side of its damage, before anyone's armor."""

    victim: str
    lines: tuple[Line, ...]
    near_misses: NearMisses

    def turned_to(self, who: str) -> Interrupted:
        return attrs.evolve(self, victim=who, occasion=self.occasion.turned_to(who))

    def run(self, table: Table) -> None:
        _receive(table, self.victim, self.occasion, list(self.lines), False, self.near_misses)


def _receive(
    table: Table, victim: str, occasion: Occasion, lines: list[Line], direct: bool, slips: NearMisses
) -> None:
    """Add the victim's side to the damage."""
    if (sheet := table[victim]).dead or sheet.away:
        return
    firm = IRREDUCIBLE in occasion.tags
    if found := adjustments(table, "damage-taken", victim, occasion):
        if firm:
            found = [
                each for each in found if changed(total_of(lines), each.way, each.amount) >= total_of(lines)
            ]
        lines += lines_from(table, victim, total_of(lines), found)
    damage = max(0, total_of(lines))
    if not (direct or firm) and (armor := _armor(table, victim, occasion, damage)):
        lines += armor
        damage = max(0, damage + total_of(armor))
    table.tell(Hit, table.ref(victim), tuple(lines), damage, slips)
    occasion = occasion.dealing(damage)
    if direct or firm:
        _land(table, victim, occasion, direct=direct)
    else:
        table.stack.append(Blow(victim, occasion))


def _armor(table: Table, victim: str, occasion: Occasion, damage: int) -> list[Line]:
    """The best piece with its own modifiers, then the other modifiers, as lines that take damage away."""
    worn = table.kit(victim).armor
    found = (
        adjustments(table, "armor", victim, occasion.dealing(damage))
        if "armor" in table.index.channels
        else []
    )
    if not found:
        return [Line(worn[0].ref, -worn[0].gear.armor, victim)] if worn else []
    on_pieces: dict[int | None, list[Adjustment]] = {piece.slot: [] for piece in worn}
    others: list[Adjustment] = []
    for each in found:
        (on_pieces.get(each.source.slot, others) if each.owner == victim else others).append(each)
    pieces = [
        [Line(p.ref, p.gear.armor, victim), *lines_from(table, victim, p.gear.armor, on_pieces[p.slot])]
        for p in worn
    ]
    lines = max((piece for piece in pieces if total_of(piece) > 0), key=total_of, default=[])
    lines += lines_from(table, victim, total_of(lines), others)
    return [Line(line.source, -line.amount, line.owner) for line in lines] if total_of(lines) > 0 else []


@saved_as("blow")
@inner_value
class Blow(Choice):
    """Damage that is past the armor waits here, in `occasion.damage`, for a soak.

    Attributes:
        gms_turn: As for a `Hand`.
    """

    kind = "hit"
    accept_label = "Take it"

    victim: str
    occasion: Occasion
    soaked: bool = False
    used: tuple[str, ...] = ()
    gms_turn: bool = False

    @property
    def about(self) -> str:
        return self.victim

    def seat(self, table: Table) -> Seat:
        if players_turn(table, self.about, self.gms_turn):
            return table[self.about].controller
        return super().seat(table)

    def prompt(self, table: Table) -> str:
        return f"{table.ref(self.victim)} is about to take {self.occasion.damage} damage."

    def facts(self, table: Table) -> tuple[bool | None, int]:
        return None, self.occasion.damage

    def candidates(self, table: Table) -> Sequence[Answer]:
        answers: list[Answer] = []
        if self.occasion.damage and (table.house.npcs_soak or not table[self.victim].npc):
            answers.append(_SOAK)
        if self.occasion.damage and not self.gms_turn:
            answers += reactions(table, self.victim, "hit")
        return answers

    def waits(self, table: Table) -> bool:
        return bool(self.candidates(table)) and has_the_means(table, self.victim) and super().waits(table)

    def variants(self, table: Table, answer: Answer) -> Iterable[Answer]:
        return other_payers(table, self.victim, answer)

    def offer(self, table: Table, answer: Answer) -> Offer:
        who = self.victim
        if isinstance(answer, React) and not self.gms_turn:
            return self._reaction(table, answer)
        if not isinstance(answer, Soak):
            raise self.misfit(table, answer)
        if table[who].npc and not table.house.npcs_soak:
            raise refuse("NPCs cannot soak, unless the house rule npcs_soak is on.")
        if self.soaked:
            raise refuse("A hit can be soaked only once.")
        if not can_act(table, who):
            raise refuse(say("{who} cannot act, and so cannot soak.", who=table.ref(who)))
        check = soak_check(who, self.occasion.others(who))
        check_allowed(table, check)
        return fortune_offer(
            table, who, self.seat(table), answer, lambda: begin_check(table, check, Soaking(self))
        )

    def _reaction(self, table: Table, answer: React) -> Offer:
        def resume(_: Granted[Reaction], used: tuple[str, ...]) -> None:
            table.stack.append(attrs.evolve(self, used=used))

        return reaction_offer(
            table, self.victim, answer, self.occasion, self.used, lambda o: o.effect._own_cue == "hit", resume
        )

    def lessened(self, table: Table, amount: int) -> "Blow":
        left = max(0, self.occasion.damage - amount)
        table.tell(Soaked, table.ref(self.victim), self.occasion.damage - left, left)
        return Blow(self.victim, self.occasion.dealing(left), self.soaked, self.used)

    def run(self, table: Table) -> None:
        if players_turn(table, self.victim, self.gms_turn):
            table.stack.append(attrs.evolve(self, gms_turn=True))
        else:
            _land(table, self.victim, self.occasion, direct=False)


SOAK_TAGS = ("soak", "tough")


def soak_check(who: str, attackers: tuple[str, ...]) -> Occasion:
    return Occasion(who, SOAK_TAGS, attackers, "tough")


@saved_as("soaking")
@inner_value
class Soaking(Purpose):
    """The Tough check against a blow that waits."""

    blow: Blow

    def follow(self, table: Table, occasion: Occasion) -> None:
        blow = self.blow
        table.stack.append(Blow(blow.victim, blow.occasion, True, blow.used).lessened(table, occasion.greens))


@saved_as("landing")
@inner_value
class Landing(Impending):
    """Damage that is past armor and soak. If it is `felling`, the triggers of a fall are answering it."""

    direct: bool
    felling: bool = False

    def prevented(self, table: Table) -> "Landing":
        """It is still a hit. One that would have felled them leaves them 1 health."""
        return attrs.evolve(
            self, amount=min(self.amount, _to_fell(table, self.recipient) - 1) if self.felling else 0
        )

    def land(self, table: Table) -> None:
        if not absence(table, self.recipient):
            go_on = _wound if self.felling else _threaten
            go_on(table, self.recipient, self.occasion.dealing(max(0, self.amount)), self.direct)


def _to_fell(table: Table, who: str) -> int:
    return max(1, table[who].health + table[who].temporary_health)


def _land(table: Table, victim: str, occasion: Occasion, *, direct: bool) -> None:
    heard = "before-hurt" in table.index.channels and occasion.damage and table[victim].standing
    if not (
        heard and impends(table, "before-hurt", victim, Landing(victim, occasion, occasion.damage, direct))
    ):
        _threaten(table, victim, occasion, direct)


def _threaten(table: Table, victim: str, occasion: Occasion, direct: bool) -> None:
    heard = (
        "before-down" in table.index.channels
        and table[victim].standing
        and occasion.damage >= _to_fell(table, victim)
    )
    if not (
        heard
        and impends(table, "before-down", victim, Landing(victim, occasion, occasion.damage, direct, True))
    ):
        _wound(table, victim, occasion, direct)


def _wound(table: Table, victim: str, occasion: Occasion, direct: bool) -> None:
    character = table[victim]
    if not character.standing:
        occasion = occasion.dealing(0)
    if table.onlooker:
        lost = min(occasion.damage, character.health + character.temporary_health)
        table.onlooker.note_harm(occasion.who, occasion.cause, victim, lost)
    if occasion.damage and character.temporary_health:
        occasion = occasion.dealing(past_temporary_health(table, victim, occasion.damage))
        character = table[victim]
    health = max(0, character.health - occasion.damage)
    if occasion.damage:
        table.put(with_numbers(character, health=health, ignoring_wound=False))
        table.tell(Hurt, table.ref(victim), occasion.damage, health)
    if occasion.attack and occasion.damage and len(table.stack) > 1:
        tally(table, occasion)
    # The stack turns these round: first the fall, then everyone's triggers, and last the reactions.
    if occasion.damage and not direct and "response" in table.index.channels:
        opened(table, "hurt", attrs.evolve(occasion, targets=(victim,)))
    if occasion.damage and "harm-dealt" in table.index.channels and occasion.who != victim:
        fire(table, "harm-dealt", occasion.who, occasion)
    if occasion.attack:
        fire(table, "hit-dealt", occasion.who, occasion)
        use_up(table, occasion.who, "hit-dealt", occasion)
    if not direct:
        fire(table, "hit-taken", victim, occasion)
    if occasion.damage:
        fire(table, "hurt", victim, occasion)
        use_up(table, victim, "hurt", occasion)
    if not direct:
        use_up(table, victim, "hit", occasion)
    if occasion.damage and health == 0:
        table.stack.append(Falling(victim, occasion))
