"""`--auto`: every seat plays itself."""

from contextlib import suppress

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.table.display.fight_ending import announce, verdict
from fortune_engine.cli.table.menus.menu_steps import Abandoned
from fortune_engine.cli.table.running.live_game import LiveGame
from fortune_engine.cli.table.typed.typed_cards import ask_chance


def run(live: LiveGame) -> None:
    while (ending := verdict(game := live.game)) is None:
        if isinstance(game.pending, fe.CardsWanted | fe.RollWanted):
            with suppress(Abandoned):
                live.play(ask_chance(game, game.pending), policy=odds.sensible_answer)
        elif not game.pending and not game.in_encounter:
            live.play(fe.StartEncounter(), policy=odds.sensible_answer)
        else:
            seats: list[fe.Seat] = [fe.GM, *(who.id for who in game if not who.npc)]
            after, events = odds.autoplay(game, seats)
            live.record(after, [after.latest] if after is not game else [])
            if any(isinstance(event, fe.events.FightStalled) for event in events):
                break
    announce(live.game, ending or "Nobody wins.")
