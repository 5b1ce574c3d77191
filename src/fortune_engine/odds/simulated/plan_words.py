"""A side's plan in words: its standing orders, and what its fighters do with no need of any."""

from collections.abc import Iterator, Sequence

from fortune_engine.game.play.game import Game
from fortune_engine.odds.outcomes import Tally
from fortune_engine.odds.simulated.contributions import Contribution
from fortune_engine.odds.simulated.npc_copies import unnumbered
from fortune_engine.odds.simulated.plans import Habit, Plan

# A foe is the side's first aim if it draws this share of the opening moves.
_MOSTLY = 0.7


def plan_in_words(plan: Plan, game: Game, everyone: Sequence[Contribution], tally: Tally) -> str:
    ours = [each for each in everyone if each.side == plan.side]
    theirs = [each for each in everyone if each.side != plan.side]
    words = [str(order) for order in plan.orders]
    if theirs[1:] and all(isinstance(order, Habit) for order in plan.orders):
        words += _first_aim(game, ours, theirs, tally)
    ordered = {who for order in plan.orders if isinstance(order, Habit) for who in order.fighters}
    for each in ours:
        offers = [offer for who in each.ids for offer in game._state.index.kits[who].abilities]
        takes_turn = {offer.ref.name: offer.effect.takes_turn for offer in offers}
        most = next((name for name in each.used if takes_turn.get(name, True)), None)
        if ordered.isdisjoint(each.ids) and most in takes_turn:
            words.append(f"{each.name}: mostly {most}")
    return "; ".join(words) or str(plan)


def _first_aim(
    game: Game, ours: Sequence[Contribution], theirs: Sequence[Contribution], tally: Tally
) -> Iterator[str]:
    fighters = {who for each in ours for who in each.ids}
    openings = [
        (foe, tally.share("opened", (who, foe))) for who, foe in tally.values("opened") if who in fighters
    ]
    for foes in theirs:
        drawn = sum(share for foe, share in openings if foe in foes.ids)
        if drawn and drawn >= _MOSTLY * sum(share for _, share in openings):
            name = game.name_of(foes.ids[0])
            yield f"they go for {f'each {unnumbered(name)}' if foes.ids[1:] else name} first"
