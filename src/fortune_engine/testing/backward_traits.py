"""Finding an edge that only hurts, or a hindrance that only helps, from exact odds."""

from collections.abc import Iterator, Sequence

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine import odds
from fortune_engine.flavor.choices import Asking
from fortune_engine.flavor.formulas.facts import AGAINST, FRIENDS
from fortune_engine.flavor.references import parts
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.testing.findings import Code, Finding
from fortune_engine.testing.prerequisites import required_by
from fortune_engine.testing.set_ups import set_up_for
from fortune_engine.testing.small_fights import Party, SetUp

_TOLERANCE, _BUDGET = 1e-4, 40_000
_REACTING = fe.Spend(reactions=True)
_WRONG_WAY: dict[str, tuple[int, Code, str]] = {
    "edge": (-1, "edge-hurts", "worse"),
    "hindrance": (1, "hindrance-helps", "better"),
}


# The rules set these tags themselves, so a duel cannot be staged with them.
_NOT_OF_AN_ATTACK = {*ATTRIBUTES, "soak", "healing", "ability", "power"}


def wrong_way(rules: fe.Rulebook, own: Sequence[f.Content]) -> Iterator[Finding]:
    """A trade is no fault: the trait must do nothing that goes its proper way."""
    required = {each.id for entry in rules.content for each in rules._lookup.unmet(entry, ())}
    for trait in (entry for entry in own if entry.kind in _WRONG_WAY):
        wrong, code, verb = _WRONG_WAY[trait.kind]
        read = {sign for effect in trait.effects for sign in _signs(effect)}
        if -wrong in read or (isinstance(trait, f.Edge) and trait.id in required):
            continue
        changes = [*check_changes(rules, trait), _duel_change(rules, trait)]
        measured = {1 if change > 0 else -1 for change in changes if abs(change) > 10 * _TOLERANCE}
        if (read | measured) - {0} == {wrong} and (measured or 0 not in read):
            yield Finding(code, trait.id, f"Whoever has it does {verb} than without it.")


def _signs(effect: f.Effect) -> set[int]:
    """Whether an effect can help (1) or hurt (-1) its holder, or 0 where only a duel can tell."""
    match effect:
        case f.Reaction(automatic=True):
            # It is no choice, so it may be a burden. A duel shows only what happens to its holder.
            return {0} if effect.whose == "self" else {1, -1}
        case f.Ability() | f.Reaction():
            return {1}
        case f.Trigger() if effect.whose != "self" or any(parts(effect, Asking)):
            # A duel has nobody else to hear of, and does not choose well.
            return {1, -1}
        case f.Modifier():
            reached = effect.reach.among
            turns = {1} if reached <= FRIENDS else {-1} if reached <= AGAINST else {1, -1}
            return {turn * gain for turn in turns for gain in effect._gains} or {0}
    return {0}


def own_situations(trait: f.Content) -> tuple[str, ...]:
    """The first situation of each effect."""
    return tuple(
        dict.fromkeys(tag for effect in trait.effects for tag in getattr(effect, "situation", ())[:1])
    )


def check_changes(rules: fe.Rulebook, trait: f.Content) -> list[float]:
    """What a trait adds to the chance of a check of two cards: in each of its situations, and in none."""
    # A genre rule or a required edge may bear on the same situation.
    game, without = _duels(rules, trait)
    return [_succeeds(game, tag) - _succeeds(without, tag) for tag in (*own_situations(trait), "smart")]


def _succeeds(game: fe.Game, tag: str) -> float:
    check = fe.Check("pc", tag) if tag in fe.ATTRIBUTES else fe.Check("pc", "smart", situation=tag)
    if fe.why_not(game, check):
        return 0.0
    return float(odds.move(game, check).chance(lambda after: after.results[0].succeeded))


def _duels(rules: fe.Rulebook, trait: f.Content) -> tuple[fe.Game, fe.Game]:
    """With the trait and without. The sheets hold only what it needs, so nothing else can be to blame."""
    full = set_up_for(rules, trait)
    pc, foe = Party(edges=required_by(rules, trait), counters=full.pc.counters), Party(tags=full.foe.tags)
    bare = SetUp(pc, foe, fortune=fe.Fortune(), clocks=full.clocks)
    return bare.game(rules, trait), bare.game(rules, None)


def _duel_change(rules: fe.Rulebook, trait: f.Content) -> float:
    """0 if the duel is too large to work out exactly."""
    situation = tuple(tag for tag in own_situations(trait) if tag not in _NOT_OF_AN_ATTACK)

    def tactics(game: fe.Game, who: str) -> list[fe.Move]:
        foes = [c.id for c in game.characters if c.standing and c.side != game[who].side]
        return [fe.Attack(who, foe, situation=situation) for foe in foes]

    try:
        holding, lacking = (
            odds.fight(game, policy=_REACTING, tactics=tactics, tolerance=_TOLERANCE, budget=_BUDGET).players
            for game in _duels(rules, trait)
        )
    except fe.BudgetError:
        return 0.0
    return float(holding - lacking)
