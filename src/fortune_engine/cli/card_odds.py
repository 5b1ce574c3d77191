"""`fortune odds --cards`."""

from fractions import Fraction

from fortune_engine import odds, text
from fortune_engine.cli.terminal import bar, percent, say, say_json, say_rows, styled

_STYLES = {1: "green", 0: "yellow", -1: "red"}


def _both(value: Fraction) -> dict[str, object]:
    return {"exact": str(value), "value": float(value)}


def report(cards: int, advantage: int, *, as_json: bool) -> None:
    nets = odds.draw(cards, advantage)
    verdicts = {"success": nets.at_least(1), "tie": nets.get(0, Fraction()), "failure": nets.at_most(-1)}
    if as_json:
        say_json(
            {
                "cards": cards,
                "advantage": advantage,
                **{verdict: _both(chance) for verdict, chance in verdicts.items()},
                "mean": _both(nets.mean()),
                "net": {str(net): _both(chance) for net, chance in nets.items()},
            }
        )
        return
    edge = f" with {'advantage' if advantage > 0 else 'disadvantage'} {abs(advantage)}" if advantage else ""
    say(styled(f"The net of {text.counted(cards, 'card')}{edge} (exact)", "bold"))
    tallest = max(nets.values())
    rows = [
        (f"{net:+d}" if net else "0", percent(p), str(p), bar(p / tallest, _STYLES[(net > 0) - (net < 0)]))
        for net, p in nets.items()
    ]
    say_rows(rows, right=(0, 1, 2))
    say()
    say_rows([(verdict.title(), percent(p), str(p)) for verdict, p in verdicts.items()], right=(1, 2))
    say(f"The mean net is {float(nets.mean()):+.2f}. A tie fails, unless a house rule says otherwise.")
