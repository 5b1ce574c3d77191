"""Whether a reaction could turn a failed hand into a success, so that a policy does not pay in vain."""

from contextlib import suppress

from fortune_engine.errors import IllegalMoveError
from fortune_engine.game.effects.granted import reaction_called
from fortune_engine.game.model.moves import Move, React
from fortune_engine.game.rules.hands import Hand
from fortune_engine.game.stack.questions import Choice
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.cards import hand_size, keep
from fortune_engine.mechanics.draws import judge_total


def in_vain(table: Table, answer: Move) -> bool:
    """Whether an option of the pending decision is a reaction that cannot help."""
    hand = table.stack[-1]
    if not isinstance(answer, React) or not isinstance(hand, Choice):
        return False
    if (vain := hand.offer(table, answer).vain) or not isinstance(hand, Hand):
        return vain
    reaction = reaction_called(table.index, hand.about, answer.reaction)[0].effect
    if reaction.greens:
        enough, _ = judge_total(table.house, hand.total + reaction.greens)
        return not enough and not _adds_up(table, hand, answer)
    if reaction.card:
        return not judge_total(table.house, hand.total - hand.cards[0] + reaction.card)[0]
    return reaction.redraw and not _can_succeed(table, hand)


def _can_succeed(table: Table, hand: Hand) -> bool:
    terms, deck = hand.terms, hand.terms.deck_at(table)
    highest = deck.cards[-hand_size(deck, terms.count, terms.advantage) :]
    best, _ = keep(highest, terms.count, terms.advantage)
    greens = sum(offer.effect.greens for offer in table.kit(hand.about).reactions)
    return judge_total(table.house, sum(best) + terms.bonus + greens)[0]


def _adds_up(table: Table, hand: Hand, first: React) -> bool:
    """Whether Greens that are too few alone make a success with others, none of which would do alone."""
    offers = table.kit(hand.about).reactions
    others = [React(o.ref.id) for o in offers if o.effect.greens and o.ref.id != first.reaction]
    if not others or any(_rescued(table, hand, [other]) for other in others):
        return False
    return _rescued(table, hand, [first, *others])


def _rescued(table: Table, hand: Hand, answers: list[React]) -> bool:
    """They are tried on a copy of the table, since two may need the same point to pay with."""
    trial = Table(table.rules, table.freeze())
    for answer in answers:
        with suppress(IllegalMoveError):
            hand.offer(trial, answer).deed()
            hand = next(frame for frame in reversed(trial.stack) if isinstance(frame, Hand))
    return hand.succeeded(trial)
