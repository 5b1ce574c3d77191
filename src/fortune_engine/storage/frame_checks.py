"""Checking that play could have reached the encounter and the pending action of a save."""

from collections.abc import Iterator

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import BEFORE_THE_DRAW, OF_THE_ACTOR
from fortune_engine.flavor.choices import Asking, Several
from fortune_engine.flavor.references import parts, references
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.about_to_happen import Impending
from fortune_engine.game.effects.reactions import Reacting
from fortune_engine.game.effects.step_results import Tallying
from fortune_engine.game.effects.trigger_firing import Firing, Limit, Origin, Step
from fortune_engine.game.model.admission import missing
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.model.sheet_checks import check_sheet
from fortune_engine.game.plans.group_checks import Gathering, trials_of
from fortune_engine.game.plans.heal import Mending, Resting
from fortune_engine.game.plans.moves_in_mid_action import Aside
from fortune_engine.game.plans.scene_change import ChangingScene
from fortune_engine.game.rules.actions import Acting
from fortune_engine.game.rules.attack_hits import Strike, Striking
from fortune_engine.game.rules.choosing import Choosing, Chosen, DrawingLots, Shuffling
from fortune_engine.game.rules.consequence_plans import Branching
from fortune_engine.game.rules.damage import Blow, Incoming
from fortune_engine.game.rules.dice import RollingDice
from fortune_engine.game.rules.hands import CriticalRoll, Drawing, DrawOpening, Hand, Terms
from fortune_engine.game.rules.interruptions import Opening
from fortune_engine.game.rules.rolls import Roll, Rolling
from fortune_engine.game.rules.time_passing import Dismissing
from fortune_engine.game.rules.turns import MoveOver, TurnBegun, TurnOver, in_order
from fortune_engine.game.rules.wounds import Dying, Falling, Wounding
from fortune_engine.game.stack.questions import Question
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.attributes import MAX_NPC_ATTRIBUTE
from fortune_engine.mechanics.cards import MAJOR_FAILURE, MAJOR_SUCCESS, check_hand, to_card
from fortune_engine.mechanics.d100 import ROLLS
from fortune_engine.mechanics.limits import MAX_NUMBER, MAX_PICKS
from fortune_engine.mechanics.validation import brief, several, short_list, signed, text, whole


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise BadValueError(f"{fault}.")


def missing_in_frames(rules: Rulebook, stack: tuple[Frame, ...]) -> Iterator[str]:
    """The ids of content that the pending action needs and the rules lack."""
    for part in parts(stack, object):
        if isinstance(part, Mending | Resting) and not rules._held("healing", part.method):
            yield part.method
        elif isinstance(part, Wounding) and not rules._held("condition", part.status.id):
            yield part.status.id
        elif isinstance(part, Character):
            yield from missing(rules, part)
        elif isinstance(part, Firing | Step | Branching | Choosing | Tallying | RollingDice):
            for wanted, name in references(part):
                if not any(rules._lookup.meanings(wanted, name, part.origin.flavor)):
                    yield name if ":" in name else f"{part.origin.flavor}:{name}"


def check_table(table: Table) -> None:
    for who, _ in table.paid:
        _check_ids(table, who)
    _check_encounter(table)
    _check_clocks(table)
    whole(table.area_size, "The area_size", 1)
    stack = table.stack
    if not stack:
        _require(not table.paid, "A trait is paid for, but no action is pending")
        return
    _require(isinstance(stack[-1], Question), "The pending action waits for nothing")
    for place, frame in enumerate(stack):
        _require(not (isinstance(frame, Choosing) and frame.by_itself), "A choice waits that asks nobody")
        _require(0 <= getattr(frame, "held_back", 0) < max(1, place), "A choice holds back what is not there")
        at_bottom = isinstance(frame, MoveOver | TurnOver | TurnBegun)
        _require(at_bottom == (place == 0), "The pending action does not end as one move")
        _require(
            table.encounter or not isinstance(frame, TurnOver | TurnBegun), "A turn passes with no encounter"
        )
        under = stack[place - 1]
        _require(
            not isinstance(frame, DrawOpening)
            or isinstance(under, Hand if frame.reactors else Hand | Drawing),
            "A reaction waits for a draw that is not there",
        )
    # Innermost first: a frame's own check may look up the ids in its parts.
    for part in reversed(list(parts(stack, object))):
        _check_part(table, part)


def _check_ids(table: Table, *ids: str) -> None:
    for who in ids:
        _require(who in table, f"It names {brief(who)}, who is not in the game")


def _check_clocks(table: Table) -> None:
    ids = [clock.id for clock in short_list(table.clocks, "The list of clocks")]
    _require(len(set(ids)) == len(ids), "Two clocks have one id")
    for clock in table.clocks:
        text(clock.name, "A clock's name")
        whole(clock.filled, f"The clock {clock.name}", 0, whole(clock.size, f"The size of {clock.name}", 1))


def _check_encounter(table: Table) -> None:
    encounter = table.encounter
    if encounter is None:
        _require(table.envelope.round == 0, "It has a round, but no encounter")
        _require(
            not any(c.away or c.fled for c in table.values()),
            "Someone is out of play, but no encounter is running",
        )
        return
    order = encounter.order
    whole(encounter.passed, "The count of rounds")
    _check_ids(table, *order)
    fair = (
        len(set(order)) == len(order)
        if encounter.shifted or table.rules._lookup.shifts_order
        else order == in_order(table, set(order))
    )
    _require(fair, "The turn order does not go by Quick, with each named once")
    _require(not any(table[who].fled for who in order), "Someone who has fled is in the turn order")
    _require(set(encounter.late) <= set(order), "A latecomer is not in the turn order")
    _require(-encounter.waiting <= encounter.position < len(order), "The turn is outside the turn order")
    if encounter.turn and not table.stack:
        _require(table[encounter.turn].standing, "It is the turn of someone who has fallen")


def _check_part(table: Table, part: object) -> None:
    if isinstance(part, Hand | Blow) and part.gms_turn:
        _check_ids(table, part.about)
        _require(table[part.about].npc, "The GM is asked to spend for a PC")
    _check_ids(table, *several(getattr(part, "helper", None)))
    if isinstance(part, Acting | Terms) and isinstance(part.purpose, Strike):
        _require(part.occasion.targets, "An attack has no target")
    match part:
        case Gathering():
            _check_ids(table, *(trial.who for trial in trials_of(part.parts, part.contest)))
            _require(0 <= part.begun <= len(part.parts), "A group check or a contest is past its last part")
        case Drawing(kept=kept, terms=terms) if kept:
            _require(len(kept) < terms.count, "A redraw keeps every card")
            part.deck_at(table)
        case ChangingScene():
            for newcomer in part.newcomers:
                check_sheet(newcomer)
        case Acting(occasion=occasion, purpose=purpose):
            fits = isinstance(purpose, Branching) or (isinstance(purpose, Strike) and occasion.attribute)
            _require(fits, "What waits for a reaction is no attack and no ability")
        case Dismissing(targets=targets):
            _check_ids(table, *targets)
            _require(all(table[who].summoned for who in targets), "Someone is dismissed who was not summoned")
        case Choosing(choice=choice, left=left):
            _require(isinstance(choice, Asking), "What waits for a choice offers none")
            most = MAX_PICKS if isinstance(choice, Several) else 1
            if isinstance(choice, Several) and isinstance(choice.times, int):
                most = min(most, choice.times)
            _require(1 <= left <= most, "A choice is to be made more often than it can be, or never")
        case RollingDice(roll=roll, done=done, total=total):
            _check_ids(table, part.who)
            fair = isinstance(roll.dice, int) and 0 <= done < roll.dice and done <= total <= done * roll.sides
            _require(fair and part.hundreds is None, "Those dice cannot have been rolled")
        case Shuffling(choosing=choosing) | DrawingLots(choosing=choosing):
            _require(getattr(choosing.choice, "random", False), "Chance makes a choice that is not its own")
            if isinstance(part, DrawingLots):
                count = part.count(table)
                fair = part.hundreds is None or (count > len(ROLLS) and part.hundreds + 1 in ROLLS)
                _require(count > 1 and fair, "A random pick cannot stand so")
        case Chosen(who=who) | Reacting(who=str(who)):
            _check_ids(table, who)
        case Limit(recharge=int(turns)):
            _require(0 <= turns <= MAX_NUMBER, "A trigger recharges for no possible number of turns")
        case Aside(results=results):
            _require(results >= 0, "A number of results is negative")
        case Occasion() | Origin():
            _check_ids(table, part.who, *part.targets, *several(getattr(part, "actor", None)))
            if isinstance(part, Origin):
                _check_ids(table, *several(part.previous))
                for name, number in part.values:
                    signed(number, f"The number {brief(name)}")
            # A summon that fell and was replaced in mid-action may have lost an item.
            room = MAX_NUMBER if table[part.who].summoned else len(table[part.who].gear)
            _require(part.slot is None or 0 <= part.slot < room, "An item in use is not carried")
            _require(min(part.greens, getattr(part, "damage", 0)) >= 0, "Greens or damage are negative")
        case Terms(occasion=occasion, purpose=purpose):
            _require(occasion.attribute, "A check has no attribute")
            fair = part.count == getattr(table[occasion.who], str(occasion.attribute))
            changed = "attribute" in table.rules._lookup.channels and 1 <= part.count <= MAX_NPC_ATTRIBUTE
            _require(fair or changed, "A check does not draw as many cards as its attribute")
            _require(
                not isinstance(purpose, Mending) or len(occasion.targets) == 1, "A healing needs one patient"
            )
        case Opening(cue=cue, occasion=occasion, held=held):
            _check_ids(table, *part.reactors)
            _require(isinstance(part, DrawOpening) == (cue == "draw"), "A reaction waits for the wrong thing")
            _require(cue in OF_THE_ACTOR or len(occasion.targets) == 1, "A hit or a miss needs one target")
            _require(
                held is None or (cue != "draw" and isinstance(held, Acting) == (cue in BEFORE_THE_DRAW)),
                "A reaction holds up the wrong thing",
            )
        case Impending(recipient=who, amount=amount):
            _check_ids(table, who)
            _require(amount >= 0, "What is about to happen has a negative amount")
        case Strike(rating=rating):
            _require(rating >= 0, "A rating is negative")
        case Striking(occasion=occasion):
            _require(len(occasion.targets) == 1, "A hit needs one target")
        case Hand() | CriticalRoll():
            _check_hand(table, part)
        case Roll():
            _check_ids(table, part.who)
            _require(
                part.roll in ROLLS and part.degrees >= 1 and part.bought >= 0,
                "That is no result of a d100 test",
            )
            fair = part.passed == (part.roll <= part.target) or part.critical or part.negated
            _require(fair, "A d100 test's result does not follow from its roll")
        case Falling(who=who):
            _check_ids(table, who)
            _require(table[who].incapacitated and not table[who].away, "Someone falls who is not at 0 health")
        case Wounding(who=who, status=status):
            _check_ids(table, who)
            _require(
                status.turns is None or 1 <= status.turns <= MAX_NUMBER, "A wound lasts no time, or too long"
            )
        case (
            Rolling(who=who)
            | Dying(who=who)
            | Resting(who=who)
            | Blow(victim=who)
            | Incoming(victim=who)
            | Step(recipient=str(who))
        ):
            _check_ids(table, who)


def _check_hand(table: Table, frame: Hand | CriticalRoll) -> None:
    hand = frame.hand if isinstance(frame, CriticalRoll) else frame
    if hand.replaced:
        _require(len([*map(to_card, hand.cards)]) == hand.terms.count, "A hand has the wrong number of cards")
    else:
        check_hand(hand.terms.deck_at(table), hand.cards, hand.terms.count)
    _require(hand.bought >= 0, "A negative number of Greens is bought")
    if hand.critical or hand.negated or hand is not frame:
        major = MAJOR_SUCCESS in hand.cards or MAJOR_FAILURE in hand.cards
        _require(major and table[hand.about].luck, "A critical needs Luck and a Major card")
