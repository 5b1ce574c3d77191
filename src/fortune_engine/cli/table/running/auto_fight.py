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
            live.play(fe.StartEncounter(surprised=live.surprised), policy=odds.sensible_answer)
        else:
            seats: list[fe.Seat] = [fe.GM, *(who.id for who in game if not who.npc)]
            after, events = odds.autoplay(game, seats)
            stalled = [event for event in events if isinstance(event, fe.events.FightStalled)]
            live.record(after, [event for event in events if event not in stalled])
            if stalled:
                ending = str(stalled[0])
                break
    announce(live.game, ending)
