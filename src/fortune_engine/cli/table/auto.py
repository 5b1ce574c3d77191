"""`--auto`: every seat plays itself."""

from contextlib import suppress

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.table.ending import announce, verdict
from fortune_engine.cli.table.evening import Evening
from fortune_engine.cli.table.real_cards import ask_chance
from fortune_engine.cli.table.steps import Overtaken


def run(evening: Evening) -> None:
    while (ending := verdict(game := evening.game)) is None:
        if isinstance(game.pending, fe.CardsWanted | fe.RollWanted):
            with suppress(Overtaken):
                evening.play(ask_chance(game, game.pending), policy=odds.sensible_answer)
        elif not game.pending and not game.in_encounter:
            evening.play(fe.StartEncounter(surprised=evening.surprised), policy=odds.sensible_answer)
        else:
            seats: list[fe.Seat] = [fe.GM, *(who.id for who in game if not who.npc)]
            after, events = odds.autoplay(game, seats)
            stalled = [event for event in events if isinstance(event, fe.events.FightStalled)]
            evening.record(after, [event for event in events if event not in stalled])
            if stalled:
                ending = str(stalled[0])
                break
    announce(evening.game, ending)
