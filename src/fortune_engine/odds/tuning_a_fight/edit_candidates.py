"""The edits that `tune` chooses among, each with a first guess at what it does to the players' chance."""

import itertools
import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import attrs

from fortune_engine.game.model.character import PLAYERS
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.sensible.support import battlefield_of
from fortune_engine.odds.tuning_a_fight.foe_changes import Change, changes_to, recast
from fortune_engine.odds.tuning_a_fight.forecast import Guess
from fortune_engine.storage.scene_editing import Recast

# The players' odds go about as the foes' worth to this power.
_POWER = -4.0
# How unsure a guess is, in log-odds: of the fight as it stands, and of what is peculiar to one edit.
_OF_THE_FIGHT, _OF_AN_EDIT = 2.5, 0.1
# The same as shares of the guessed effect: for all changes, one key, one key of some foes, and one change.
_SHARES = 0.35, 0.3, 0.25, 0.15
# Only so many kinds are changed, the strongest first. A second change adds this much to an edit's size.
_KINDS, _SECOND = 5, 0.3
# A worth or an effect that is as good as none.
_LEAST = 0.01


class Candidate(NamedTuple):
    """Up to two changes, of which the one that does most comes first."""

    changes: tuple[Change, ...]
    size: float
    guess: Guess


def candidates_for(game: Game, kinds: Sequence[Recast]) -> list[Candidate]:
    """The first is to change nothing. The `kinds` are NPCs of the game."""
    field = battlefield_of(table_of(game), PLAYERS)

    def worth(kind: Recast) -> float:
        """Sensible play weighs the sheet. Health counts by its root, as in any exchange of blows."""
        npc, old = kind.model, kind.members[0]
        if not kind.size or npc.side == PLAYERS or not old.health:
            return 0.0
        sheet = attrs.evolve(npc, id=old.id, health=old.health, max_health=old.max_health)
        return kind.size * field.fighter(sheet).form.worth(old.health) * math.sqrt(npc.health / old.health)

    before = list(map(worth, kinds))
    strongest = set(sorted(range(len(kinds)), key=lambda place: -before[place])[:_KINDS])
    effects: dict[Change, float] = {}
    for change in changes_to(kinds, game.rules):
        if strongest.intersection(change.kinds):
            after = map(worth, recast(kinds, [_as_weighed(change, kinds)]))
            if abs(effect := _POWER * math.log((sum(after) + _LEAST) / (sum(before) + _LEAST))) > _LEAST:
                effects[change] = effect
    ranked = sorted(effects, key=lambda change: -abs(effects[change]))
    pairs = [pair for pair in itertools.combinations(ranked, 2) if _go_together(*pair, effects)]
    return [_candidate(changes, effects) for changes in [(), *((change,) for change in ranked), *pairs]]


def _as_weighed(change: Change, kinds: Sequence[Recast]) -> Change:
    """To flee is much like having less health."""
    if change.key != "flees_when":
        return change
    return change._replace(key="health", by=-change.by or (kinds[change.kinds[0]].model.health + 1) // 2)


def _go_together(first: Change, second: Change, effects: dict[Change, float]) -> bool:
    """The second pulls the same way, or takes a little of the first back by way of health."""
    if {*first.kinds} & {*second.kinds}:
        keys = {first.key, second.key}
        if len(keys) == 1 or keys == {"health", "flees_when"} or "presence" in keys:
            return False
    share = effects[second] / effects[first]
    return share > 0 or (second.key == "health" and share > -0.5)


def _candidate(changes: tuple[Change, ...], effects: dict[Change, float]) -> Candidate:
    traits: dict[Hashable, float] = {"the fight": _OF_THE_FIGHT, tuple(c.words for c in changes): _OF_AN_EDIT}
    for change in changes:
        likenesses = "any change", change.key, (change.key, change.kinds), change.words
        for trait, share in zip(likenesses, _SHARES, strict=True):
            traits[trait] = traits.get(trait, 0.0) + share * effects[change]
    size = sum(change.size for change in changes) + _SECOND * (len(changes) > 1)
    # A GM would sooner not be told to strengthen one foe and weaken another.
    size += _SECOND * (len({effects[change] > 0 for change in changes}) > 1)
    return Candidate(changes, size, Guess(sum(effects[change] for change in changes), traits))
