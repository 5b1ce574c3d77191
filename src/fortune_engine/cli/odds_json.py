"""The odds of a fight as JSON."""

from collections.abc import Sequence
from fractions import Fraction

from fortune_engine import odds


def fight_data(result: odds.FightOdds, spend: bool) -> dict[str, object]:
    simulated = result if isinstance(result, odds.Simulation) else None

    def chance(share: Fraction) -> dict[str, float]:
        bounds = float(share), min(float(share + result.undecided), 1.0)
        low, high = simulated.interval(share) if simulated else bounds
        return {"value": float(share), "low": low, "high": high}

    data: dict[str, object] = {
        "play": result.play,
        "method": "simulation" if simulated else "exact",
        "runs": simulated.runs if simulated else None,
        "spend": spend,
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
    }
    if isinstance(result, odds.Assessment):
        data |= {
            "verdict": result.verdict,
            "any_pc_dies": chance(result.any_pc_dies),
            "cost": dict(result.cost),
        }
    return data


def headcount_data(found: odds.Headcount, spend: bool) -> dict[str, object]:
    curve = {str(count): fight_data(each, spend) for count, each in found.curve.items()}
    return {"npc": found.name, "win": found.win, "count": found.count, "play": found.play, "curve": curve}


def gauntlet_data(reports: Sequence[odds.Assessment], spend: bool, rest: bool) -> list[dict[str, object]]:
    reached = [Fraction(1), *(each.players for each in reports[:-1])]
    return [
        {"rest": rest, "reached": float(share)} | fight_data(each, spend)
        for share, each in zip(reached, reports, strict=True)
    ]
