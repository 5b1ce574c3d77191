"""The odds of a fight as JSON."""

from fractions import Fraction
from functools import partial

from fortune_engine import odds


def _chance(result: odds.FightOdds, share: Fraction) -> dict[str, float]:
    bounds = float(share), min(float(share + result.undecided), 1.0)
    low, high = result.interval(share) if isinstance(result, odds.Assessment) else bounds
    return {"value": float(share), "low": low, "high": high}


def fight_data(result: odds.FightOdds) -> dict[str, object]:
    data = _figures(result)
    if isinstance(result, odds.Assessment):
        reports = {side: result.careless(side) for side in result.may_be_careless}
        data["careless"] = {side: _chance(each, each.players) for side, each in reports.items()}
    return data


def _figures(result: odds.FightOdds) -> dict[str, object]:
    simulated = result if isinstance(result, odds.Assessment) else None
    chance = partial(_chance, result)
    data: dict[str, object] = {
        "play": result.play,
        "runs": simulated.runs if simulated else None,
        "verdict": result.verdict,
        "players": chance(result.players),
        "npcs": chance(result.npcs),
        "nobody": chance(result.nobody),
        "undecided": float(result.undecided),
        "stalemate": float(result.stalemate),
        "mean_rounds": float(result.rounds.mean()) if result.rounds else None,
        "rounds": {str(rounds): float(share) for rounds, share in result.rounds.items()},
        "any_player_down": chance(result.any_player_down),
        "any_pc_down": chance(result.any_pc_down),
        "down": {who: chance(share) for who, share in result.down.items()},
        "fled": {who: chance(share) for who, share in result.fled.items()},
    }
    if simulated:
        data |= {
            "any_pc_dies": chance(simulated.any_pc_dies),
            "cost": simulated.cost,
            "plans": simulated.plans,
            "contributions": list(map(_contribution, simulated.contributions)),
            "never_used": simulated.never_used,
        }
    return data


def _contribution(each: odds.Contribution) -> dict[str, object]:
    return {key: getattr(each, key) for key in ("name", "ids", "side", "dealt", "taken", "used")}


def difference_data(found: odds.Comparison) -> dict[str, object]:
    low, high = found.interval
    return {"difference": {"value": float(found.difference), "low": low, "high": high}}


def headcount_data(found: odds.Headcount) -> dict[str, object]:
    curve = {str(count): _figures(each) for count, each in found.curve.items()}
    return {"npc": found.name, "win": found.win, "count": found.count, "curve": curve}
