"""The menu of someone's turn."""

from collections.abc import Mapping, Sequence
from functools import partial

import attrs

import fortune_engine as fe
from fortune_engine import odds, text
from fortune_engine.cli.prompts import Item, choose, labels_of, matching, noted, show_keys
from fortune_engine.cli.table.display.overview import in_sight
from fortune_engine.cli.table.menus import player_menu
from fortune_engine.cli.table.menus.action_choices import (
    ActionChoice,
    action_choices,
    advice,
    same_choice,
    targets_of,
)
from fortune_engine.cli.table.menus.menu_steps import Step
from fortune_engine.cli.table.typed.typed_actions import HOW, read_action
from fortune_engine.cli.table.typed.typed_checks import read_checks
from fortune_engine.cli.terminal import heading, say, styled

_FOES_SHOWN = 12


def actions(*, abilities: bool) -> list[Item[Step]]:
    use: list[Item[Step]] = [Item("Use a power or ability", partial(player_menu.act, kind=fe.Use))]
    return [
        Item("Check", player_menu.check),
        Item("Heal", partial(player_menu.act, kind=fe.Heal)),
        Item("Luck and d100", player_menu.luck),
        *(use if abilities else []),
    ]


HAND_OVER: Item[Step] = Item("Hand an item over", player_menu.hand_over, yields=True)


def ask_turn(game: fe.Game, who: str, keys: Mapping[str, Item[Step]], *, step: bool) -> Step:
    choices, ranked = action_choices(game, who), advice(game)
    best = next((choice for choice in choices if same_choice(choice.move, ranked[0].move)), None)
    passing: Item[Step] = Item("Pass", fe.EndTurn())
    attack: Item[Step] = Item(
        "Attack another way", partial(player_menu.act, kind=fe.Attack), "weapon, range, advantage"
    )
    rest = [attack, *actions(abilities=any(choice.ability for choice in choices))]
    menu = [_advised(game, best, ranked, step), *rest, passing] if best else [passing, *rest]
    menu.append(HAND_OVER)

    def read(answer: str) -> Step | None:
        """Read a typed action or check. A menu line's number or prefix is left for the menu to read."""
        key, (first, _, more) = text.match_key(answer), answer.partition(" ")
        if not key or key.isdecimal() or any(text.match_key(item.label).startswith(key) for item in menu):
            return None
        if check := read_checks(game, fe.OPEN_TABLE, answer, besides=[choice.name for choice in choices]):
            return check
        numbered = {str(n): item.label.split()[0] for n, item in enumerate(menu, 1)}
        if best:
            numbered["1"] = best.name
        line = f"{numbered[first]}, {more}" if first in numbered else answer
        order = read_action(line, game, who, choices, [each.move for each in ranked])
        if order is None and not matching(answer, menu):
            raise fe.BadValueError(f"{text.brief(answer)} is not on the menu. {HOW}")
        return order

    title = f"{game.name_of(who)} ({fe.sheet(game, who, seat=fe.GM).summary})"
    show = None if step else partial(_show, game, who, title, menu, keys)
    return choose(title, menu, keys, show=show, read=read)


def _advised(game: fe.Game, choice: ActionChoice, ranked: Sequence[odds.Ranked], step: bool) -> Item[Step]:
    """The menu line for the best move. With --step it asks for the target, listing the best first."""
    verb = (
        "Heal with" if isinstance(choice.move, fe.Heal) else "Use" if choice.rating is None else "Attack with"
    )
    label, top = f"{verb} {choice.name}", ranked[0]
    if step:
        best = [
            who for each in ranked if same_choice(each.move, choice.move) for who in targets_of(each.move)
        ]
        return Item(label, lambda _: player_menu.aim(game, choice, best), top.why)
    whom = text.listed(game.name_of(id) for id in targets_of(top.move))
    return Item(f"{label} on {whom}" if whom else label, attrs.evolve(top.move), top.why)


def _show(
    game: fe.Game, who: str, title: str, menu: Sequence[Item[Step]], keys: Mapping[str, Item[Step]]
) -> None:
    heading(title)
    say(styled("1", "cyan"), noted(menu[0]), indent=2, hang=2)
    show_keys({str(n): item.label for n, item in enumerate(menu[1:], 2)})
    foes = [c for c in in_sight(game) if c.standing and c.side != game[who].side and c.id in game.order]
    named = [f"{game.name_of(c.id)} ({c.health}/{c.max_health})" for c in foes[:_FOES_SHOWN]]
    if named:
        more = f" and {len(foes) - len(named)} more" if foes[_FOES_SHOWN:] else ""
        say(styled("or name a target, a weapon or both: ", "dim"), ", ".join(named) + more, indent=2)
    show_keys(labels_of(keys))
