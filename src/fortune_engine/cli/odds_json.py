"""The odds of a fight as JSON."""

from fractions import Fraction

from fortune_engine import odds


def fight_data(result: odds.FightOdds) -> dict[str, object]:
    simulated = result if isinstance(result, odds.Assessment) else None

    def chance(share: Fraction) -> dict[str, float]:
        bounds = float(share), min(float(share + result.undecided), 1.0)
        low, high = simulated.interval(share) if simulated else bounds
        return {"value": float(share), "low": low, "high": high}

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
    }
    if simulated:
        data |= {"any_pc_dies": chance(simulated.any_pc_dies), "cost": dict(simulated.cost)}
    return data


def headcount_data(found: odds.Headcount) -> dict[str, object]:
    curve = {str(count): fight_data(each) for count, each in found.curve.items()}
    return {"npc": found.name, "win": found.win, "count": found.count, "curve": curve}
