"""Whether a flavor's option could do any good, so that a policy does not pay for nothing.

A reaction to a hand is tried on a copy of the table, so any mix of steps is judged alike.
"""

from contextlib import suppress

from fortune_engine.errors import IllegalMoveError
from fortune_engine.game.effects.consequence_targets import carry_out
from fortune_engine.game.effects.trigger_firing import Step
from fortune_engine.game.model.moves import Answer, Choose, Move, React
from fortune_engine.game.rules.hands import Drawing, DrawOpening, Hand, Recounting
from fortune_engine.game.stack.questions import Choice
from fortune_engine.game.stack.rewriting import topmost
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.cards import hand_size, keep
from fortune_engine.mechanics.draws import judge_total


def is_useless(table: Table, answer: Move) -> bool:
    """Whether an option of the pending decision cannot help."""
    choice = table.stack[-1]
    if not isinstance(answer, React | Choose) or not isinstance(choice, Choice):
        return False
    if choice.offer(table, answer).blocked:
        return True
    _, hand = topmost(table, Hand)
    if not isinstance(choice, Hand | DrawOpening) or not isinstance(hand, Hand):
        return False
    trial = _tried(table, [answer])
    _, after = topmost(trial, Hand, Drawing)
    if isinstance(after, Hand) and after.total == hand.total:
        return False
    wanted = table[choice.about].side == table[hand.about].side
    if hand.succeeded(table) == wanted:
        return True
    if isinstance(after, Drawing):
        return wanted and not _can_succeed(table, after, _greens_to_buy(table, hand, answer))
    return not _settles(trial, wanted) and not _adds_up(table, choice, answer)


def _tried(table: Table, answers: list[Answer]) -> Table:
    """Each reaction is followed as far as the hand. Two may need the same point to pay with."""
    trial = Table(table.rules, table.freeze())
    place, _ = topmost(trial, Hand)
    del trial.stack[:place]
    for answer in answers:
        with suppress(IllegalMoveError):
            if isinstance(choice := trial.stack[-1], Choice):
                deed = choice.offer(trial, answer).deed
                trial.stack.pop()
                deed()
                _take_steps(trial)
    return trial


def _take_steps(trial: Table) -> None:
    """Only its own consequences are carried out. What they set going is left out."""
    place, _ = topmost(trial, Hand)
    while len(trial.stack) > place + 1:
        frame = trial.stack.pop()
        if isinstance(frame, Step):
            carry_out(trial, frame)
        elif isinstance(frame, Recounting):
            frame.run(trial)


def _settles(trial: Table, wanted: bool) -> bool:
    hand = trial.stack[-1]
    return isinstance(hand, Hand) and hand.succeeded(trial) == wanted


def _others(table: Table, hand: Hand, first: Answer) -> list[Answer]:
    return [each for each in hand.candidates(table) if isinstance(each, React) and each != first]


def _greens_to_buy(table: Table, hand: Hand, first: Answer) -> int:
    """What the holder's other reactions could add to the new cards."""
    if table.stack[-1] is not hand:
        return 0
    tried = (_tried(table, [other]).stack[-1] for other in _others(table, hand, first))
    return sum(max(0, after.bought - hand.bought) for after in tried if isinstance(after, Hand))


def _can_succeed(table: Table, drawing: Drawing, greens: int) -> bool:
    terms, deck = drawing.terms, drawing.terms.deck_at(table)
    highest = deck.cards[-hand_size(deck, terms.count, terms.advantage) :]
    best, _ = keep(highest, terms.count, terms.advantage)
    return judge_total(table.house, sum(best) + terms.bonus + greens)[0]


def _adds_up(table: Table, hand: Choice, first: Answer) -> bool:
    """Whether several reactions make a success together, though none of them does alone."""
    if not isinstance(hand, Hand):
        return False
    alone = {other: _tried(table, [other]) for other in _others(table, hand, first)}
    others = [
        o for o, trial in alone.items() if isinstance(h := trial.stack[-1], Hand) and h.total > hand.total
    ]
    if not others or any(_settles(alone[other], True) for other in others):
        return False
    return _settles(_tried(table, [first, *others]), True)
