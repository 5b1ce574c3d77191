"""`--auto`: every seat plays itself."""

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.table.ending import announce, verdict
from fortune_engine.cli.table.evening import Evening
from fortune_engine.cli.table.real_cards import ask_chance


def run(evening: Evening) -> None:
    seats: list[fe.Seat] = [fe.GM, *(who.id for who in evening.game if not who.npc)]
    while (ending := verdict(game := evening.game)) is None:
        if isinstance(game.pending, fe.CardsWanted | fe.RollWanted):
            evening.play(ask_chance(game, game.pending), odds.sensible_answer)
        elif not game.pending and not game.in_encounter:
            evening.play(fe.StartEncounter(), odds.sensible_answer)
        else:
            after, events = odds.autoplay(game, seats)
            stalled = [event for event in events if isinstance(event, fe.events.FightStalled)]
            evening.record(after, [event for event in events if event not in stalled])
            if stalled:
                ending = str(stalled[0])
                break
    announce(evening.game, ending)
