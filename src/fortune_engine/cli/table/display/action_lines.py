"""An action in one line: who did what, the cards, what came of it, and what was spent or gained."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import text
from fortune_engine.cli.table.display.colours import cards, coloured
from fortune_engine.cli.terminal import styled

_DEEDS = ev.Attacked | ev.AbilityUsed | ev.Treated
_STARTS = ev.CheckBegan | ev.D100Rolled
_ENDS = ev.CheckEnded | ev.D100Ended
_WITHIN_AN_ACTION = ev.CharacterEvent | ev.ClockMoved | ev.Cancelled
_ALONE = ev.TurnStarted | ev.TurnPassed | ev.Renamed | ev.Corrected
_WORKINGS = ev.CardsDrawn | ev.CriticalRolled | ev.D100Rolled | ev.CardReplaced | ev.TurnStarted
_TALLIED = ev.FortuneChanged | ev.LuckChanged | ev.CounterMoved | ev.UsesChanged
_CAUSED = ev.CheckBegan | ev.Hurt | ev.Healed | ev.ConditionAdded
_CROWDS: dict[type[fe.Event], str] = {
    ev.Joined: "join the game",
    ev.Left: "leave the game",
    ev.Revealed: "are revealed",
}


def actions(events: Iterable[fe.Event]) -> list[list[fe.Event]]:
    """The events, in the groups that each make a line."""
    groups: list[list[fe.Event]] = []
    for event in events:
        if groups and _goes_on(groups[-1], event):
            groups[-1].append(event)
        else:
            groups.append([event])
    return groups


def _goes_on(action: Sequence[fe.Event], event: fe.Event) -> bool:
    first = action[0]
    if not all(isinstance(e, _WITHIN_AN_ACTION) and not isinstance(e, _ALONE) for e in (first, event)):
        return False
    if not isinstance(first, ev.CharacterEvent):
        return False
    if isinstance(event, ev.Entered):
        return True
    if type(first) in _CROWDS or (type(event) in _CROWDS and not isinstance(first, _DEEDS)):
        return type(event) is type(first)
    checks = [e for e in action if isinstance(e, _STARTS | _ENDS | ev.Attacked | ev.Hit | ev.Hurt)]
    if isinstance(event, ev.AbilityUsed):
        # An ability used during a check, or during someone else's action, is a reaction.
        midway = bool(checks) and not isinstance(checks[-1], _ENDS | ev.Hurt)
        return midway or (isinstance(first, _DEEDS) and first.who != event.who)
    if isinstance(event, _STARTS) and isinstance(first, _STARTS):
        return not any(isinstance(e, _ENDS) for e in checks)
    if isinstance(event, ev.Triggered) and isinstance(first, ev.Triggered):
        return not event.innate and event.who != first.who and bool(checks)
    return not isinstance(event, _DEEDS)


def one_line(action: Sequence[fe.Event]) -> Text:
    """An action as one line, which is empty if there is nothing to tell."""
    first, told = action[0], [event for event in action if not isinstance(event, _WORKINGS)]
    if len(told) == 1 and not isinstance(told[0], _ENDS):
        return coloured(told[0])
    if type(first) in _CROWDS and len(names := dict.fromkeys(map(_who, action))) > 1:
        late = ", and will act from the next round" if isinstance(action[-1], ev.Entered) else ""
        return styled(f"{text.listed(names)} {_CROWDS[type(first)]}{late}.")
    line, subject = styled(""), ""
    for who, words in _clauses(_own_check_first(told)):
        if words.plain.startswith(":"):
            line += words
        elif who and who == subject:
            line += styled(", ") + words
        else:
            line += styled(("; " if line else "") + (f"{who} " if who else "")) + words
        subject = who
    if tally := _tally(told):
        line += styled(f" [{tally}]" if line else tally, "yellow")
    return line


def _who(event: fe.Event) -> str:
    return str(event.who) if isinstance(event, ev.CharacterEvent) else ""


def _own_check_first(events: list[fe.Event]) -> list[fe.Event]:
    """Move the result of the action's own check to just after its start, ahead of any reactions."""
    began, ended = (next((e for e in events if isinstance(e, kind)), None) for kind in (_STARTS, _ENDS))
    if not began or not isinstance(events[0], _DEEDS | ev.CheckBegan) or _who(began) != _who(events[0]):
        return events
    own = [ended] if ended and _who(ended) == _who(began) else []
    return [events[0], *own, *(e for e in events[1:] if all(e is not moved for moved in (began, *own)))]


def _clauses(events: Sequence[fe.Event]) -> Iterator[tuple[str, Text]]:
    """The line's clauses in order, each as its subject and its words."""
    cause, soaking, hand = "", set[str](), styled("")
    for before, event in zip([None, *events], events, strict=False):
        who = _who(event)
        because, cause = cause, ""
        match event:
            case ev.Triggered() if before:
                cause = str(event.who if event.innate else event.source)
            case _ if isinstance(event, _TALLIED):
                pass
            case ev.Hit() if event.damage:
                cause = because
            case ev.CheckBegan() if "soak" in event.situation:
                soaking.add(who)
            case ev.CheckEnded() if who in soaking:
                soaking.remove(who)
                hand = styled(" with ") + cards(event.cards)
            case ev.Soaked():
                yield who, coloured(event, f"soaks {event.amount}") + hand
                hand = styled("")
            case ev.CheckEnded():
                follows = isinstance(before, _DEEDS | ev.CheckBegan) and _who(before) == who
                yield who, styled(": " if follows else "draws ") + _sum(event)
            case _:
                who, words = _words(event)
                unsaid = isinstance(event, _CAUSED) and because not in f"{events[0]} {who} {words}"
                yield who, coloured(event, words) + styled(f" ({because})" if unsaid else "")


def _sum(check: ev.CheckEnded) -> Text:
    bonus = check.total - sum(check.cards)
    verdict = "tie" if check.tie and not check.succeeded else _verdict(check)
    return cards(check.cards) + styled(
        f"{f' and {bonus:+d} more' if bonus else ''} = {check.total}, {verdict}"
    )


def _verdict(event: ev.CheckEnded | ev.D100Ended) -> str:
    return ("critical " if event.critical else "") + ("success" if event.succeeded else "failure")


def _words(event: fe.Event) -> tuple[str, str]:
    """An event's subject and its short wording. An event with no short form keeps its sentence."""
    who, sentence = _who(event), str(event).removesuffix(".")
    match event:
        case ev.CheckBegan():
            return who, f"checks {event.attribute.title()}"
        case ev.D100Ended():
            degrees = text.counted(event.degrees, "degree")
            return who, f"rolls {event.roll} against {event.target}: {_verdict(event)} by {degrees}"
        case ev.Hit():
            return who, "takes no damage"
        case ev.Hurt():
            return who, f"{'pays' if event.paid else 'takes'} {event.damage} (health {event.health})"
        case ev.Healed():
            return who, f"regains {event.amount} (health {event.health})"
        case ev.Incapacitated():
            return who, "is down"
        case ev.ConditionAdded() | ev.ConditionLifted():
            verb, lasting = (
                ("gets", event.lasts) if isinstance(event, ev.ConditionAdded) else ("is rid of", "")
            )
            return f"{who}'s {event.item}" if event.item else who, f"{verb} {event.condition}{lasting}"
    if who and sentence.startswith(f"{who} "):
        return who, sentence.removeprefix(f"{who} ")
    return "", sentence if who else sentence[0].lower() + sentence[1:]


def _tally(events: Iterable[fe.Event]) -> str:
    """Such as "Ann -1 good fortune, +2 Dread". Gains and losses are listed separately."""
    moved: dict[str, Counter[tuple[str, bool]]] = {}
    for event in events:
        if isinstance(event, _TALLIED) and (entry := _entry(event)):
            what, change = entry
            moved.setdefault(_who(event), Counter())[what, change > 0] += change
    return "; ".join(
        f"{who} " + ", ".join(_amount(change, what) for (what, _), change in changes.items())
        for who, changes in moved.items()
    )


def _entry(event: _TALLIED) -> tuple[str, int] | None:
    if isinstance(event, ev.FortuneChanged):
        return f"{event.pool} fortune", event.change
    if isinstance(event, ev.CounterMoved):
        return str(event.counter), event.change
    if isinstance(event, ev.LuckChanged):
        return ("Luck", -event.burned) if event.burned else ("Luck Point", event.change)
    if event.change < 0 and event.uses:
        return None
    return f"has {text.counted(event.uses, 'use')} of {event.item}", 0


def _amount(change: int, what: str) -> str:
    plural = "s" if what == "Luck Point" and abs(change) != 1 else ""
    return f"{change:+d} {what}{plural}" if change else what
