"""Play by prompts: the menu for each moment of a game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import attrs

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.prompts import Back, Item, choose, pick
from fortune_engine.cli.sheet_text import show_sheet
from fortune_engine.cli.table.display.fight_ending import announce, verdict
from fortune_engine.cli.table.display.narration import tell_in_full, worth_telling
from fortune_engine.cli.table.display.overview import in_sight, say_table
from fortune_engine.cli.table.gm import gm_menu
from fortune_engine.cli.table.gm.scene_menu import between_scenes, start_encounter
from fortune_engine.cli.table.menus import player_menu, turn_menu
from fortune_engine.cli.table.menus.common_questions import ask_who
from fortune_engine.cli.table.menus.decision_menu import ask_decision
from fortune_engine.cli.table.menus.joint_check_menu import joint_checks
from fortune_engine.cli.table.menus.menu_steps import Abandoned, Step, take
from fortune_engine.cli.table.running.live_game import LiveGame
from fortune_engine.cli.table.typed.typed_cards import ask_chance
from fortune_engine.cli.table.typed.typed_checks import HINT, read_checks
from fortune_engine.cli.terminal import heading, say, styled


def run(live: LiveGame) -> None:
    host = _Host(live)
    # If the game was saved at a question, ask it again instead of answering it automatically.
    if not live.game.pending:
        live.play_on(undoable=True)
    while not host.done:
        with suppress(Back, Abandoned):
            take(live, host.ask(live.game))


class _Host:
    def __init__(self, live: LiveGame) -> None:
        self.live, self.done = live, False
        self._playing_on = self._tipped = False

    def _keys(self) -> dict[str, Item[Step]]:
        live = self.live
        return {
            "g": Item("GM", lambda _: gm_menu.interrupt(live)),
            "c": Item("characters", _show_sheet),
            "d": Item("detail", self._detail),
            "dd": Item("", self._switch_detail),
            "w": Item("wait, spend" if live.passed else "", self._wait),
            "u": Item("undo", lambda _: live.undo()),
            "q": Item("quit", self._quit),
        }

    def ask(self, game: fe.Game) -> Step:
        ending, pending = verdict(game), game.pending
        if pending:
            self._lead_up_to(pending)
        if isinstance(pending, fe.Decision):
            self._tip(game, pending)
            decide = partial(ask_decision, game, pending, self._keys(), step=self.live.pace.step)
            return self._ask_privately(game, pending.about, decide)
        if pending:
            return ask_chance(game, pending, self._keys())
        typed = partial(_read_out_of_turn, game)
        if ending is None:
            self._playing_on = False
        elif not self._playing_on:
            announce(game, ending)
            # A game that is saved is an evening's, and one Enter too many must not end that.
            default = 1 if self.live.save.path else 0
            return choose("What now?", self._after_fight(), self._keys(), default=default, read=typed)
        if game.turn:
            turn = partial(turn_menu.ask_turn, game, game.turn, self._keys(), step=self.live.pace.step)
            return self._ask_privately(game, game.turn, turn)
        return choose("What happens?", self._between_fights(game), self._keys(), read=typed, hint=HINT)

    def _lead_up_to(self, pending: fe.Pending) -> None:
        """Print what led to this question, unless the player who is asked has just chosen it."""
        held = self.live.now.held
        mover = getattr(held[0], "who", None) if held else None
        if mover and (mover.id != pending.about or pending.who is fe.GM):
            self.live.tell_held()

    def _tip(self, game: fe.Game, decision: fe.Decision) -> None:
        """Mention advised spending once, at the first question that it would have answered."""
        pace, called = self.live.pace, self.live.now.called
        if self._tipped or pace.step or decision.who is fe.GM or pace.unasked(game, called=called):
            return
        if attrs.evolve(pace, advised=True).unasked(game, called=called):
            self._tipped = True
            say(styled("To spend as advised without being asked, type g and then pace.", "dim"), indent=2)

    def _ask_privately(self, game: fe.Game, about: str, ask: Callable[[], Step]) -> Step:
        """A menu for someone hidden is shown only if the GM asks for it."""
        if not game[about].hidden:
            return ask()
        sensible = odds.sensible_answer(game) if game.pending else odds.sensible_move(game, about)
        menu: list[Item[Step | None]] = [
            Item("Let it play itself", sensible),
            Item("Pass", fe.Accept() if game.pending else fe.EndTurn()),
            Item("Show the choices", None, "for the GM's eyes"),
        ]
        return choose("The GM has a move to make.", menu, self._keys()) or ask()

    def _between_fights(self, game: fe.Game) -> list[Item[Step]]:
        attack: Item[Step] = Item("Attack", partial(player_menu.act, kind=fe.Attack))
        encounter: Item[Step] = Item(
            "Start an encounter", lambda game: start_encounter(self.live, in_sight(game))
        )
        if game.in_encounter:
            encounter = Item("End the encounter", fe.EndEncounter())
        return [
            *turn_menu.actions(abilities=True),
            attack,
            encounter,
            *joint_checks(fe.view(game, fe.OPEN_TABLE)),
            turn_menu.HAND_OVER,
            *between_scenes(self.live),
        ]

    def _after_fight(self) -> list[Item[Step]]:
        unsaved = self.live.unsaved
        menu: list[Item[Step]] = [
            Item("Stop here", self._stop, "without saving" if unsaved else ""),
            Item("End the encounter and play on", fe.EndEncounter()),
            Item("Keep taking turns", self._play_on),
        ]
        if unsaved:
            menu.append(Item("Save and stop", self._save_and_stop))
        return [*menu, *between_scenes(self.live)]

    def _detail(self, game: fe.Game) -> None:
        if not (told := worth_telling(game, self.live.now.recent)):
            raise fe.IllegalMoveError("There is nothing to tell yet. Type dd to switch the detail on or off.")
        heading("In full")
        tell_in_full(told)
        say(styled(f"Type dd to {'turn the detail off' if self.live.pace.detail else 'keep it on'}.", "dim"))

    def _switch_detail(self, _: fe.Game) -> None:
        pace = self.live.pace
        pace.detail = not pace.detail
        say("Each action is now told in full." if pace.detail else "Each action now gets one line.")

    def _wait(self, _: fe.Game) -> None:
        if not self.live.passed:
            raise fe.IllegalMoveError("No chance to spend was skipped since the last move.")
        menu = [Item(str(moment.game.pending), moment) for moment in self.live.passed]
        self.live.reopen(pick("Back to which?", menu))

    def _play_on(self, _: fe.Game) -> None:
        self._playing_on = True

    def _stop(self, _: fe.Game) -> None:
        self.done = True

    def _save_and_stop(self, _: fe.Game) -> None:
        self.live.secure()
        self.done = True

    def _quit(self, game: fe.Game) -> None:
        menu = [Item("Save and quit", self._save_and_stop), Item("Quit without saving", self._stop)]
        (choose("The game is not saved.", menu) if self.live.unsaved else self._stop)(game)


def _read_out_of_turn(game: fe.Game, line: str) -> Step | None:
    return read_checks(game, fe.OPEN_TABLE, line) or player_menu.read_healing(game, line)


def _show_sheet(game: fe.Game) -> None:
    say()
    say_table(game)
    who = ask_who(game, "Whose sheet?")
    show_sheet(fe.sheet(game, who.id, seat=fe.OPEN_TABLE))
