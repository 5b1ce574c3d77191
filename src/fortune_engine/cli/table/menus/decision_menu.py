"""The menu of a decision. An option keeps its number, and Enter takes the best."""

from collections.abc import Mapping, Sequence
from functools import partial

import fortune_engine as fe
from fortune_engine import odds, text
from fortune_engine.cli.prompts import Item, choose, noted, show_keys
from fortune_engine.cli.table.menus.action_choices import advice
from fortune_engine.cli.table.menus.menu_steps import Step
from fortune_engine.cli.terminal import heading, say, styled

_DEGREE = fe.AddDegree()


def ask_decision(game: fe.Game, decision: fe.Decision, keys: Mapping[str, Item[Step]], *, step: bool) -> Step:
    ranked, moves = advice(game), [option.move for option in decision.options]
    why = {each.move: each.why for each in ranked}
    menu: list[Item[Step]] = [Item(str(o), o.move, why.get(o.move, "")) for o in decision.options]
    best = next((moves.index(each.move) for each in ranked if each.move in moves), 0)
    seat = "GM" if decision.who is fe.GM else game.name_of(str(decision.who))
    title = text.printable(
        decision.prompt if decision.who == decision.about else f"{seat}: {decision.prompt}"
    )
    if step:
        return choose(title, menu, keys, default=best)
    if moves[best] == _DEGREE and (several := _several_degrees(game)):
        menu, best = [*menu, several], len(menu)
    burns = [n for n, option in enumerate(decision.options) if option.price.burn and n != best]
    asides = burns if len(burns) < len(moves) - 1 else []
    return choose(title, menu, keys, default=best, show=partial(_show, title, menu, asides))


def _several_degrees(game: fe.Game) -> Item[Step] | None:
    """All the degrees that sensible play would buy one by one, as one answer."""
    count, last = 0, game
    while isinstance(game.pending, fe.Decision) and odds.sensible_answer(game) == _DEGREE:
        last, (game, events) = game, fe.play(game, _DEGREE)
        count += 1
        # The check is over, so any further question belongs to another one.
        if any(isinstance(event, fe.events.CheckEnded | fe.events.D100Ended) for event in events):
            break
    if count < 2 or not last.pending:
        return None
    why = next((each.why for each in advice(last) if each.move == _DEGREE), "")
    return Item(f"Add {count} degrees ({count} Luck Points)", lambda _: [_DEGREE] * count, why, yields=True)


def _show(title: str, menu: Sequence[Item[Step]], asides: Sequence[int]) -> None:
    """Print the menu. The options numbered in `asides` share one line, with no advice."""
    heading(title)
    for place, item in enumerate(menu):
        if place not in asides:
            say(styled(str(place + 1), "cyan"), noted(item), indent=2, hang=2)
        elif place == asides[0]:
            show_keys({str(aside + 1): menu[aside].label for aside in asides})
