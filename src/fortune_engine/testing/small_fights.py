"""The small fights in which an entry is weighed."""

import attrs

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine.flavor.core import UNARMED
from fortune_engine.mechanics.names import bare
from fortune_engine.odds.sensible.turn import sensible_move
from fortune_engine.testing.prerequisites import with_required

_SWORD, _ONE_GOOD, _HURT = "core:sword", fe.Fortune(good=1), 3


@attrs.frozen
class Party:
    """What one side is given. `situation` is added to its attacks, as a GM would add it."""

    weapon: str = _SWORD
    gear: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    conditions: tuple[str, ...] = ()
    situation: tuple[str, ...] = ()
    model: str | None = None
    quick: int = 2

    def words(self) -> list[str]:
        ids = [self.model or "", "" if self.weapon == _SWORD else self.weapon, *self.gear, *self.edges]
        ids += [*self.tags, *self.conditions, *self.situation, f"Quick {self.quick}" * (self.quick != 2)]
        return [*map(bare, filter(None, ids)), *(f"{points} {bare(id)}" for id, points in self.counters)]


@attrs.frozen
class SetUp:
    """A PC with 2 in each attribute against their twin or, as a `group`, with a friend against three.

    Those three fall to one hit, so that extra damage cannot show. In a `brawl` they are sturdy but unarmed.
    As a `pair`, the PC and a hurt friend, who draws the attacks, meet two of the PC's twins.
    """

    pc: Party = Party()
    foe: Party = Party()
    group: bool = False
    luck: int | None = None
    fortune: fe.Fortune = _ONE_GOOD
    brawl: bool = False
    pair: bool = False
    clocks: tuple[tuple[str, int], ...] = ()

    def __str__(self) -> str:
        mine = [*self.pc.words(), *(["Luck"] if self.luck else [])]
        sides = [
            f"{whose} {', '.join(words)}"
            for whose, words in (("PC:", mine), ("foe:", self.foe.words()))
            if words
        ]
        kind = "brawl" if self.brawl else "group" if self.group else "pair" if self.pair else "duel"
        return "; ".join([kind, *sides, *(f"{bare(id)} at {filled}" for id, filled in self.clocks)])

    def game(self, rules: fe.Rulebook, entry: f.Content | None) -> fe.Game:
        """The fight, in which the PC "pc" has the entry. A weapon takes the place of theirs."""
        held = {entry.kind: [entry.id]} if entry else {}
        armed = isinstance(entry, f.Gear) and entry.rating is not None
        cast = [self._pc(rules, "PC", [] if armed else [self.pc.weapon]), self._foe(rules, "NPC", self.foe)]
        if self.group or self.pair:
            others = attrs.evolve(self.foe, model=None)
            cast += [
                self._pc(rules, "Friend", [_SWORD], health=None if self.group else _HURT),
                *(self._foe(rules, name, others) for name in ("Second", "Third")[: 1 + self.group]),
            ]
        edges, gear, hindrances = (
            [*self.pc.edges, *held.get("edge", ())],
            held.get("gear", []),
            held.get("hindrance", []),
        )
        moves: list[fe.Move] = [fe.Give("pc", edge=edges, gear=gear, hindrance=hindrances)]
        game = fe.new_game(rules, cast, seed=0)
        for who in game:
            for id in (self.foe if who.npc else self.pc).conditions:
                on_item = rules.find("condition", id).on_item and who.gear
                moves.append(fe.SetCondition(who.id, id, gear=who.gear[0].id if on_item else None))
        moves += [fe.SetClock(id, filled=filled) for id, filled in self.clocks]
        for move in moves:
            if fe.why_not(game, move) is None:
                after, _ = fe.play(game, move, policy=fe.Spend())
                # A clock that fills might leave nobody to fight.
                game = after if all(who.standing for who in after) else game
        return game

    def _pc(
        self, rules: fe.Rulebook, name: str, weapon: list[str], health: int | None = None
    ) -> fe.Character:
        pc = self.pc
        return fe.create_character(
            rules,
            name,
            tough=2,
            quick=2,
            smart=2,
            type=pc.model,
            gear=[*weapon, *pc.gear],
            tags=pc.tags,
            counters=pc.counters,
            health=health,
            luck=self.luck,
            fortune=self.fortune,
        )

    def _foe(self, rules: fe.Rulebook, name: str, foe: Party) -> fe.Character:
        if foe.model:
            return fe.create_npc(rules, name, template=foe.model, tags=foe.tags, counters=foe.counters)
        unarmed = foe.weapon == UNARMED or (self.brawl and foe.weapon == _SWORD)
        weapon: str | fe.Homebrew = foe.weapon
        if weapon == _SWORD and (tags := [tag for tag in foe.situation if tag != "far"]):
            # Sensible play sees a threat coming only if it is on the sheet.
            weapon = fe.Homebrew("Blade", rating=2, tags=tags)
        return fe.create_npc(
            rules,
            name,
            tough=2,
            quick=foe.quick,
            smart=2,
            max_health=2 if self.group and not self.brawl else None,
            gear=foe.gear if unarmed else [weapon, *foe.gear],
            edge=with_required(rules, foe.edges),
            tags=foe.tags,
            counters=foe.counters,
        )

    def tactics(self, game: fe.Game, who: str) -> fe.Move:
        """Sensible play, with each side's situation on its attacks."""
        move, tags = sensible_move(game, who), (self.foe if game[who].npc else self.pc).situation
        if not tags or not isinstance(move, fe.Attack):
            return move
        tagged = attrs.evolve(move, far="far" in tags, situation=[tag for tag in tags if tag != "far"])
        return move if fe.why_not(game, tagged) else tagged
