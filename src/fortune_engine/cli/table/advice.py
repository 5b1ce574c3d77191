"""The exact result of each pending option, in a few words."""

from collections.abc import Iterator

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.terminal import percent

# A prompt must not keep the table waiting.
BUDGET = 20_000
_PEOPLE_SHOWN = 3


def notes(game: fe.Game, decision: fe.Decision) -> list[str]:
    """One for each option, supposing that nothing more is spent after it."""
    try:
        advice = odds.advise(game, budget=BUDGET)
    except (fe.BudgetError, fe.EffectError):
        # A faulty effect behind one option must not bar the way to the others.
        return [""] * len(decision.options)
    healths = {who.id: who.health for who in game}
    touched = {
        who.id
        for option in advice
        for after in option.result
        for who in after
        if healths.get(who.id, who.health) != who.health
    }
    people = [who for who in game if who.id in touched][:_PEOPLE_SHOWN]
    return [
        "; ".join(
            [
                *_check(game, decision, o.result, degrees=not people),
                *(_health(who, o.result) for who in people),
            ]
        )
        for o in advice
    ]


def _check(
    game: fe.Game, decision: fe.Decision, endings: odds.Distribution[fe.Game], *, degrees: bool
) -> Iterator[str]:
    place = len(game.results)
    if decision.kind not in ("trait", "check", "test") or any(len(end.results) <= place for end in endings):
        return
    results = endings.map(lambda after: after.results[place])
    yield f"{percent(results.chance(lambda result: result.succeeded), 0)} success"
    if degrees and (mean := results.map(lambda result: result.degrees * result.succeeded).mean()):
        yield f"{'degrees' if decision.kind == 'test' else 'Greens'} {float(mean):.1f}"


def _health(before: fe.Character, endings: odds.Distribution[fe.Game]) -> str:
    later = endings.map(lambda after: next((who for who in after if who.id == before.id), before))
    lost = float(before.health - later.map(lambda who: who.health).mean())
    down = later.chance(lambda who: before.standing and not who.standing)
    if not lost and not down:
        return f"no change for {before.name}"
    change = f"regains {-lost:.1f}" if lost < 0 else f"loses {lost:.1f}"
    return f"{before.name} {change} health" + (f", {percent(down, 0)} down" if down else "")
