"""Plans that anyone could state in a line, and what each gains over the default. No search saw their seeds.

The plans are written with the public moves, apart from the orders that the search tries.
"""

import math
from functools import partial
from pathlib import Path
from statistics import fmean, linear_regression, stdev

import attrs

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.odds.assumed_play import Play
from fortune_engine.odds.outcomes import as_game
from fortune_engine.odds.simulated.simulator import Simulator

ROOT = Path(__file__).parents[1]
SHIPPED = {path.parent.name: path for path in sorted(ROOT.glob("flavors/*/scene.toml"))}
FIGHTS = {path.stem: path for path in sorted(ROOT.glob("tests/odds/fights/*.toml"))}
# A plan that stalls the fight for this many rounds has not won it.
LAST_ROUND = 60


def first_legal(game, moves, otherwise):
    return next((move for move in moves if fe.why_not(game, move) is None), otherwise)


def redirected(game, who, foes):
    """The sensible move, with any attack or ability that is aimed at one foe turned on one of these."""
    move = odds.sensible_move(game, who)
    targets = getattr(move, "targets", ())
    if len(targets) != 1 or game[targets[0]].side == game[who].side:
        return [move]
    moves = [attrs.evolve(move, targets=foe) for foe in foes if game[foe].standing]
    return [each for each in moves if fe.why_not(game, each) is None] or [move]


def all_on(foes, game, who):
    return redirected(game, who, sorted(foes, key=lambda foe: game[foe].health))[0]


def at_random(game, who):
    return redirected(game, who, [c.id for c in game if c.side != game[who].side])


def always_use(users, ability, game, who):
    """At the most hurt of those whom it can be used on. One that takes no turn must cost something."""
    usual = odds.sensible_move(game, who)
    if who not in users or getattr(usual, "ability", None) == ability:
        return usual
    foes = [c.id for c in game if c.side != game[who].side and c.standing][: game._state.area_size]
    everyone = sorted(game, key=lambda c: (c.side == game[who].side, c.health / c.max_health))
    aims = [
        *([foes] if len(foes) > 1 else []),
        (),
        *(c.id for c in everyone if c.standing or c.side == game[who].side),
    ]
    return first_legal(game, (fe.Use(who, ability, targets) for targets in aims), usual)


def plans_of(game, side):
    """Each plan's words and its tactics. Fighters who are alike count as one."""
    kinds = {}
    for each in game:
        kinds.setdefault(attrs.evolve(each, id="", name=""), []).append(each.id)
    foes = [ids for kind, ids in kinds.items() if kind.side != side]
    plans = {"random targets": at_random} if sum(map(len, foes)) > 1 else {}
    plans |= {f"all on {ids[0]}": partial(all_on, ids) for ids in foes if len(foes) > 1}
    for ids in (ids for kind, ids in kinds.items() if kind.side == side):
        for offer in game._state.index.kits[ids[0]].abilities:
            plans[f"{ids[0]} always uses {offer.ref.name}"] = partial(always_use, ids, offer.ref.id)
    return plans


class Contender:
    """One side's plan against the other's default, on the same seeds as every other."""

    def __init__(self, job, side=None, tactics=None):
        def by_side(game, who):
            return (tactics if game[who].side == side else job.tactics)(game, who)

        self.job, self.side, self.runs = attrs.evolve(job, tactics=by_side), side, []

    def played(self, runs):
        job = self.job
        for number in range(len(self.runs), runs):
            try:
                ending = job.fight(job.keeper(job.state, job.rng_of(number)), None, LAST_ROUND)
                self.runs.append((ending.winner, ending.cards))
            except fe.PolicyError:  # It uses what is free without end.
                self.runs += [(None, 0)] * (runs - number)
                break
        return self.runs[:runs]

    def gain(self, default, runs):
        """Its side's gain in the chance to win, and the standard error, allowing for the cards."""
        pairs = list(zip(self.played(runs), default.played(runs), strict=True))
        gains = [(ours[0] == self.side) - (usual[0] == self.side) for ours, usual in pairs]
        luck = [ours[1] - usual[1] for ours, usual in pairs]
        slope = linear_regression(luck, gains).slope if len(set(luck)) > 1 else 0
        gains = [gain - slope * cards for gain, cards in zip(gains, luck, strict=True)]
        return fmean(gains), stdev(gains) / math.sqrt(runs)


def measured_again(game, job, side, words, runs):
    """One plan's gain and its error, on seeds of their own."""
    job = attrs.evolve(job, rng=fe.Rng("again"))
    return Contender(job, side, plans_of(game, side)[words]).gain(Contender(job), runs)


def default_job(scene, seed, runs=1_000, tactics=None):
    game = as_game(scene, None)
    play = Play.of(game, tactics=tactics, players=None, npcs=None, policy=None)
    return game, Simulator(play, runs, fe.Rng(seed)).job(game)


def gains(game, job, stages, allowed=0.05):
    """(gain, error, runs, side, words), best first. A plan is dropped once it is well short of `allowed`."""
    default, found = Contender(job), []
    for side in dict.fromkeys(each.side for each in game):
        for words, tactics in plans_of(game, side).items():
            contender = Contender(job, side, tactics)
            for runs in stages:
                gain, error = contender.gain(default, runs)
                if gain + error < allowed:
                    break
            found.append((gain, error, runs, side, words))
    return sorted(found, reverse=True), fmean(winner == "players" for winner, _ in default.runs or [("", 0)])
