"""Play by prompts: the menu for each moment of an evening."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.prompts import Back, Item, choose, complain
from fortune_engine.cli.sheet_text import say_cast, say_sheet, summary
from fortune_engine.cli.table import gm_menu, player_menu
from fortune_engine.cli.table.ending import announce, verdict
from fortune_engine.cli.table.evening import Evening
from fortune_engine.cli.table.means import Means, means_of, same_means
from fortune_engine.cli.table.real_cards import ask_chance
from fortune_engine.cli.table.who_and_how import ask_who
from fortune_engine.cli.terminal import say

Step = fe.Move | Callable[[fe.Game], fe.Move | None]
"""What a line of a menu leads to: a move, or more questions, which may end in one."""


def run(evening: Evening) -> None:
    host = _Host(evening)
    while not host.done:
        game = evening.game
        with suppress(Back):
            step = host.ask(game)
            try:
                if move := step if isinstance(step, fe.Move) else step(game):
                    evening.play(move)
            except fe.FortuneError as error:
                complain(error)


class _Host:
    def __init__(self, evening: Evening) -> None:
        self.evening, self.done = evening, False
        self._playing_on = False
        self._keys: dict[str, Item[Step]] = {
            "g": Item("GM", gm_menu.gm_move),
            "c": Item("characters", _show_sheet),
            "u": Item("undo", lambda _: evening.undo()),
            "q": Item("quit", self._quit),
        }

    def ask(self, game: fe.Game) -> Step:
        ending, pending = verdict(game), game.pending
        if isinstance(pending, fe.Decision):
            # An option keeps its number from one decision to the next, and Enter takes the best.
            ranked = odds.rank(game, pending.who)
            why, moves = {each.move: each.why for each in ranked}, [option.move for option in pending.options]
            options = [Item(str(option), option.move, why[option.move]) for option in pending.options]
            seat = "GM" if pending.who is fe.GM else game.name_of(str(pending.who))
            asked = "" if pending.who == pending.about else f"{seat}: "
            return choose(f"{asked}{pending}", options, self._keys, default=moves.index(ranked[0].move))
        if pending:
            return ask_chance(game, pending, self._keys)
        if ending is None:
            self._playing_on = False
        elif not self._playing_on:
            announce(game, ending)
            return choose("What now?", self._after_fight(), self._keys)
        if game.turn:
            who = game[game.turn]
            return choose(
                f"{game.name_of(who.id)} ({summary(game.rules, who)})", _turn(game, who.id), self._keys
            )
        return choose("What happens?", _between_fights(game), self._keys)

    def _after_fight(self) -> list[Item[Step]]:
        menu: list[Item[Step]] = [
            Item("Stop here", self._stop, "without saving" if self.evening.unsaved else ""),
            Item("End the encounter and play on", fe.EndEncounter()),
            Item("Keep taking turns", self._play_on),
        ]
        return [*menu, Item("Save and stop", self._save_and_stop)] if self.evening.unsaved else menu

    def _play_on(self, _: fe.Game) -> None:
        self._playing_on = True

    def _stop(self, _: fe.Game) -> None:
        self.done = True

    def _save_and_stop(self, _: fe.Game) -> None:
        self.evening.secure()
        self.done = True

    def _quit(self, game: fe.Game) -> None:
        menu = [Item("Save and quit", self._save_and_stop), Item("Quit without saving", self._stop)]
        (choose("The game is not saved.", menu) if self.evening.unsaved else self._stop)(game)


def _show_sheet(game: fe.Game) -> None:
    say()
    say_cast(game)
    say_sheet(game.rules, ask_who(game, "Whose sheet?"))


def _actions(*, abilities: bool) -> list[Item[Step]]:
    use: list[Item[Step]] = [Item("Use a power or ability", partial(player_menu.act, kind=fe.Use))]
    return [
        Item("Check", player_menu.check),
        Item("Heal", partial(player_menu.act, kind=fe.Heal)),
        Item("Luck and d100", player_menu.luck),
        *(use if abilities else []),
    ]


def _between_fights(game: fe.Game) -> list[Item[Step]]:
    attack: Item[Step] = Item("Attack", partial(player_menu.act, kind=fe.Attack))
    encounter: Item[Step] = Item("Start an encounter", gm_menu.start_encounter)
    if game.in_encounter:
        encounter = Item("End the encounter", fe.EndEncounter())
    return [*_actions(abilities=True), attack, encounter]


def _advised(game: fe.Game, means: Means, ranked: Sequence[odds.Ranked]) -> Item[Step]:
    """The best move. It still asks at whom, with the best target first."""
    moves = [each.move for each in ranked if same_means(each.move, means.move)]
    best = [
        who
        for move in moves
        for who in ([move.target] if isinstance(move, fe.Heal) else getattr(move, "targets", ()))
    ]
    verb = (
        "Heal with" if isinstance(means.move, fe.Heal) else "Use" if means.rating is None else "Attack with"
    )
    return Item(f"{verb} {means.name}", lambda _: player_menu.aim(game, means, best), ranked[0].why)


def _turn(game: fe.Game, who: str) -> list[Item[Step]]:
    choices = means_of(game, who)
    ranked = odds.rank(game, who)
    best = next((means for means in choices if same_means(means.move, ranked[0].move)), None)
    passing: Item[Step] = Item("Pass", fe.EndTurn())
    attack: Item[Step] = Item(
        "Attack another way", partial(player_menu.act, kind=fe.Attack), "weapon, range, advantage"
    )
    rest = [attack, *_actions(abilities=any(means.ability for means in choices))]
    return [_advised(game, best, ranked), *rest, passing] if best else [passing, *rest]
