"""Choosing what to spend at a decision."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Any, cast

import attrs

from fortune_engine.errors import EffectError, IllegalMoveError, LimitError
from fortune_engine.flavor.choices import Pick
from fortune_engine.game.effects.payers import can_pay_fortune
from fortune_engine.game.effects.spending import luck_of
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.model.character import PLAYERS, Character, nameless
from fortune_engine.game.model.moves import AddDegree, Answer, Choose, Move, Redraw, Reroll, Soak
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.group_checks import gathering_under
from fortune_engine.game.plans.heal import Mending
from fortune_engine.game.plans.plain_checks import Task
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import Spend
from fortune_engine.game.rules.attack_hits import Strike
from fortune_engine.game.rules.checks import BringingIn, CheckStarting
from fortune_engine.game.rules.choosing import Choosing
from fortune_engine.game.rules.consequence_plans import Branching
from fortune_engine.game.rules.damage import Blow, Soaking
from fortune_engine.game.rules.hands import Hand, Plain, Purpose, Terms
from fortune_engine.game.rules.interruptions import Opening
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.questions import ACCEPT, Choice
from fortune_engine.game.stack.rewriting import NAMING, named_in
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.price import Price
from fortune_engine.odds.sensible.aiming import WORTHWHILE
from fortune_engine.odds.sensible.alike_hands import plainest
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.joint_checks import (
    chance_of_the_whole,
    share_of_the_task,
    table_with_results,
)
from fortune_engine.odds.sensible.look_ahead import endings, extra_action, reach_of_an_answer
from fortune_engine.odds.sensible.openings import as_before
from fortune_engine.odds.sensible.probes import ME, OTHER
from fortune_engine.odds.sensible.rounded_sheets import Part
from fortune_engine.odds.sensible.support import battlefield_of
from fortune_engine.odds.sensible.tuning import TUNED, Tuning

_PICKS_WEIGHED = 12
_NAMING_PARTS = Frame, Purpose, Terms, Occasion, Origin


def sensible_answer(game: Game) -> Move | None:
    """A policy: spend fortune, Luck Points or a reaction when it brings more than it would if kept.

    Luck is burned only to cheat death, which the GM permits. It gives `None` if no decision is pending.
    """
    return best_answer(table_with_results(game), TUNED)


def best_answer(table: Table, tuning: Tuning) -> Move | None:
    if not table.stack or not isinstance(choice := table.stack[-1], Choice):
        return None
    return _in_order(table, choice, tuning, _worth_weighing(table, choice))[0]


@attrs.frozen(kw_only=True)
class SpendingSensibly(Spend):
    """`sensible_answer`, as a policy that reads the table itself, which spares building a game.

    Attributes:
        weighed: How many decisions of each kind it has had to weigh.
    """

    weighed: Counter[str] = attrs.field(factory=Counter, eq=False)

    def _answer(self, table: Table, choice: Choice) -> Answer:
        if isinstance(choice, Choosing) and not choice.waits(table):
            return ACCEPT
        if not (answers := _worth_weighing(table, choice)):
            return ACCEPT
        self.weighed[choice.kind] += 1
        return as_before(_best, table, tuple(answers))


def _best(table: Table, answers: Sequence[Answer]) -> Answer:
    return _in_order(table, cast(Choice, table.stack[-1]), TUNED, answers)[0]


def _worth_weighing(table: Table, choice: Choice) -> Sequence[Answer]:
    if isinstance(choice, Choosing):
        return _unalike(table, choice)
    return [answer for answer in choice.candidates(table) if not _is_plainly_out(table, choice, answer)]


def _is_plainly_out(table: Table, choice: Choice, answer: Answer) -> bool:
    """Pricing is the dearest part of a decision, and most answers can be ruled out by sight."""
    if getattr(answer, "burn", False):
        return True
    if isinstance(choice, Hand) and isinstance(answer, AddDegree | Reroll):
        return not luck_of(table, choice.about).points
    if isinstance(choice, Hand | Blow) and isinstance(answer, Redraw | Soak):
        # A hand this good is hardly ever worth giving up.
        stands = isinstance(choice, Hand) and choice.total > 1 and not gathering_under(table)
        return stands or not can_pay_fortune(table, choice.about)
    return False


def _unalike(table: Table, choice: Choosing) -> list[Choose]:
    """Of a crowd to pick from, one of each kind is weighed, and the most hurt first."""
    options = [each for each in choice.ask(table).options if not _is_shunned(table, choice, each.price)]
    moves = [option.move for option in options if isinstance(option.move, Choose)]
    if not isinstance(choice.choice, Pick):
        return moves
    if choice.choice.what != "character":
        # Of many numbers, the highest and some evenly below it.
        return moves[:: -(len(moves) // _PICKS_WEIGHED + 1)][::-1]
    kinds: dict[Character, Choose] = {}
    for move in moves:
        kinds.setdefault(nameless(table[move.option]), move)
    return [kinds[each] for each in sorted(kinds, key=lambda each: each.health)[:_PICKS_WEIGHED]]


def _is_shunned(table: Table, choice: Choice, price: Price) -> bool:
    about = table[choice.about]
    helps_the_players = price.bad > 0 and about.npc and about.own_side == PLAYERS
    return helps_the_players or (price.burn > 0 and choice.kind != "death")


def _given(table: Table, choice: Choice, answer: Answer) -> Table | None:
    """A copy of the table once this answer is given and paid for, unless it is refused or shunned."""
    trial = Table(table.rules, table.freeze(), Envelope(results=table.envelope.results))
    try:
        offer = choice.offer(trial, answer)
    except IllegalMoveError:
        return None
    if _is_shunned(table, choice, offer.price):
        return None
    trial.stack.pop()
    offer.deed()
    return trial


def options_in_order(table: Table) -> list[Move]:
    """Every option, best first. Those that sensible play never takes come last."""
    choice = cast(Choice, table.stack[-1])
    first = _in_order(table, choice, TUNED, _worth_weighing(table, choice))
    return [*first, *(option.move for option in choice.ask(table).options if option.move not in first)]


def _in_order(table: Table, choice: Choice, tuning: Tuning, answers: Sequence[Answer]) -> list[Answer]:
    """`Accept` stays ahead of whatever is no better."""
    given = [(each, after) for each in answers if (after := _given(table, choice, each))]
    if not given or choice.kind == "death":
        return [*(answer for answer, _ in reversed(given)), ACCEPT]
    about = table[choice.about]
    field = battlefield_of(
        table, about.side if isinstance(choice, Opening | Choosing) else about.own_side, tuning
    )
    sign = -1 if isinstance(choice, BringingIn) and choice.hindrances else 1
    if isinstance(choice, Opening | Choosing):
        kept = _tried_gain(field, table, choice, None)
        gains = {answer: _tried_gain(field, table, choice, after) for answer, after in given}
    else:
        kept = _rest(field, table, choice, (choice,), _share_won(table, choice, ACCEPT))
        gains = {answer: _gain(field, table, choice, answer, after, kept) for answer, after in given}
    leads = {ACCEPT: WORTHWHILE} | {answer: sign * (gain - kept) for answer, gain in gains.items()}
    return sorted(leads, key=lambda answer: -round(leads[answer], 9))


def _gain(
    field: Battlefield, table: Table, choice: Choice, answer: Answer, after: Table, kept: float
) -> float:
    """What paying costs on the real table, and what the rest of the action brings `after` that.

    `kept` is what the rest brings without it.
    """
    sheets = zip(table.values(), after.values(), strict=False)
    cost = sum([field.gain_by(old, new) for old, new in sheets if new is not old])
    frames = tuple(after.stack[len(table.stack) - 1 :])
    rest = _rest(field, after, choice, frames, _share_won(table, choice, answer))
    # It can take several degrees to fell a foe, and the first alone would not seem worth its price.
    hand = after.stack[-1] if isinstance(answer, AddDegree) and rest > kept + WORTHWHILE else None
    if isinstance(hand, Hand) and not _is_plainly_out(after, hand, answer):
        again = _given(after, hand, answer)
        rest = max(rest, _gain(field, after, hand, answer, again, rest)) if again else rest
    return cost + rest


def _share_won(table: Table, choice: Choice, answer: Move) -> float | None:
    """How much of what the story has at stake an answer wins; `None` if it is just its chance to succeed."""
    if not _is_story(choice):
        return 0.0
    whole = chance_of_the_whole(table, answer)
    return share_of_the_task(table, answer) if whole is None else whole


def _tried_gain(field: Battlefield, table: Table, choice: Opening | Choosing, trial: Table | None) -> float:
    """A flavor's option can concern anyone, which is too many for a probe. It is tried on the real table."""
    if trial is None:
        trial = Table(table.rules, table.freeze(), Envelope(results=()))
        trial.stack.pop().run(trial)
    trial.envelope.results, floor = (), reach_of_an_answer(table)
    del trial.stack[:floor]
    try:
        ended = endings(trial, named_in([*table.stack[floor:], *trial.stack]))
    except (EffectError, LimitError):
        return -inf
    gain = field.gain_at(ended, choice.about)
    if (terms := _terms(table.stack[floor])) and isinstance(terms.purpose, Plain | Task):
        maker = table[terms.occasion.who]
        success = sum(chance for chance, end in ended if _succeeded(end, maker.id))
        gain += (
            (1 if maker.side == field.side else -1)
            * field.tuning.story
            * field.fighter(maker).worth
            * success
        )
    if (extra := extra_action(ended)) and table.encounter and (turn := table.encounter.turn):
        gain += (1 if table[turn].side == field.side else -1) * extra * field.action_price(turn)
    return gain


def _succeeded(end: Table, who: str) -> bool:
    results = [result for result in end.envelope.results or () if result.who == who]
    return bool(results) and results[-1].succeeded


def _rest(
    field: Battlefield, table: Table, choice: Choice, frames: tuple[Frame, ...], won: float | None
) -> float:
    me, (my_part, their_part, using) = table[choice.about], _parts(table, choice)
    mine, gain, own = field.fighter(me), 0.0, []
    for who, narrowed in _for_each_party(frames, me.id, field.cards_are_minded):
        alone: Part = "whole" if their_part == "whole" else "both"
        looks = (
            field.looks(me, my_part, table[who], their_part, using)
            if who
            else (mine.look(alone, using), None)
        )
        probe = field.scales.probes.frames(
            *looks,
            not who or table[who].side == me.side,
            narrowed,
            tuple([trait for payer, trait in table.paid if payer == me.id]),
        )
        gain += field.gain(table[who], probe.other) if who else 0
        story = field.tuning.story * mine.worth * (probe.success if won is None else won)
        own.append(field.own_gain(me, probe) + field.clock_gain(probe.clocks, me.id) + story)
    return gain + sum(own) / len(own)


def _terms(frame: Frame) -> Terms | None:
    if isinstance(frame, BringingIn | CheckStarting):
        return frame.given
    return frame.terms if isinstance(frame, Hand) else None


def _is_story(choice: Choice) -> bool:
    terms = _terms(choice)
    return choice.kind == "test" or (terms is not None and isinstance(terms.purpose, Plain | Task))


def _parts(table: Table, choice: Choice) -> tuple[Part, Part, str | None]:
    """The part of the one who chooses, the other party's, and the id of what is being used."""
    terms = _terms(choice)
    if terms is None or isinstance(purpose := terms.purpose, Soaking):
        return "receiving", "acting", None
    using = (
        purpose.method
        if isinstance(purpose, Mending)
        else purpose.weapon.id
        if isinstance(purpose, Strike)
        else None
    )
    abilities = table.kit(choice.about).abilities_by_id
    if isinstance(purpose, Branching):
        using = purpose.origin.source.id
        if purpose.origin.who != choice.about or using not in abilities:
            return "both", "both", using
    return "acting", "receiving" if using or terms.occasion.attack else "whole", using


@lru_cache(maxsize=4_096)
def _for_each_party(
    frames: tuple[Frame, ...], me: str, minded: bool
) -> list[tuple[str | None, tuple[Frame, ...]]]:
    """The frames as they bear on each other party alone, with the two renamed as a probe names them."""
    frames = (*frames[:-1], *(plainest(top, minded) for top in frames[-1:]))
    others: list[str | None] = [*sorted(named_in(frames) - {me})]
    return [(who, tuple([_renamed(frame, me, who) for frame in frames])) for who in others or [None]]


@lru_cache(maxsize=4_096)
def _renamed(part: Any, me: str, other: str | None) -> Any:
    """A target who is neither of the two is left out, and anyone else becomes the other party."""
    fields = attrs.asdict(part, recurse=False)
    for field, held in fields.items():
        if field == "targets":
            kept = tuple([ME if who == me else OTHER for who in held if who in (me, other)])
            fields[field] = kept or (OTHER,)[: len(held)]
        elif field in NAMING and held:
            fields[field] = ME if held == me else OTHER
        elif isinstance(held, _NAMING_PARTS):
            fields[field] = _renamed(held, me, other)
        elif isinstance(held, tuple) and held and isinstance(held[0], _NAMING_PARTS):
            fields[field] = tuple([_renamed(each, me, other) for each in held])
    return type(part)(**fields)
