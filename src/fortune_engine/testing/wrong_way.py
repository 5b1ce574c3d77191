"""Finding an edge that only hurts, or a hindrance that only helps, from exact odds."""

from collections.abc import Iterator, Sequence

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine import odds
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.testing.findings import Code, Finding
from fortune_engine.testing.set_ups import Party, SetUp, set_up_for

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
    for trait in (entry for entry in own if entry.kind in _WRONG_WAY):
        wrong, code, verb = _WRONG_WAY[trait.kind]
        read = set(map(_sign, trait.effects))
        if -wrong in read:
            continue
        changes = [*check_changes(rules, trait), _duel_change(rules, trait)]
        measured = {1 if change > 0 else -1 for change in changes if abs(change) > 10 * _TOLERANCE}
        if (read | measured) - {0} == {wrong} and (measured or 0 not in read):
            yield Finding(code, trait.id, f"Whoever has it does {verb} than without it.")


def _sign(effect: f.Effect) -> int:
    """Whether an effect helps (1) or hurts (-1) its holder, or 0 where that cannot be read off."""
    if isinstance(effect, f.Ability | f.Reaction):
        return 1
    helps = (f.Advantage, f.BonusGreens, f.Damage, f.Armor, f.Healing, f.Recovery)
    if not isinstance(effect, (*helps, f.Disadvantage, f.Vulnerability)):
        return 0
    flips = [effect.amount < 0, not isinstance(effect, helps), effect.reach in ("foes", "opponent")]
    return -1 if sum(flips) % 2 else 1


def own_situations(trait: f.Content) -> tuple[str, ...]:
    """The first situation of each effect."""
    return tuple(
        dict.fromkeys(tag for effect in trait.effects for tag in getattr(effect, "situation", ())[:1])
    )


def check_changes(rules: fe.Rulebook, trait: f.Content) -> list[float]:
    """What a trait adds to the chance of a check of two cards: in each of its situations, and in none."""
    game, without = _duels(rules, trait)
    plain = _succeeds(without, "smart")
    return [_succeeds(game, tag) - plain for tag in (*own_situations(trait), "smart")]


def _succeeds(game: fe.Game, tag: str) -> float:
    check = fe.Check("pc", tag) if tag in fe.ATTRIBUTES else fe.Check("pc", "smart", situation=tag)
    if fe.why_not(game, check):
        return 0.0
    return float(odds.move(game, check).chance(lambda after: after.results[0].succeeded))


def _duels(rules: fe.Rulebook, trait: f.Content) -> tuple[fe.Game, fe.Game]:
    """With the trait and without. Nothing else is on the sheets, so nothing else can be to blame."""
    full = set_up_for(rules, trait)
    pc, foe = Party(counters=full.pc.counters), Party(tags=full.foe.tags)
    bare = SetUp(pc, foe, fortune=fe.Fortune())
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
