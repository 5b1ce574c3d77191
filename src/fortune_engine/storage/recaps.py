"""A game session in brief, from its log."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

import attrs

from fortune_engine import events as ev
from fortune_engine.errors import SaveError
from fortune_engine.game.model.character import AUDIENCE, Seat
from fortune_engine.game.play.layout import Block, LaidOut, Row
from fortune_engine.game.play.log import LogEntry
from fortune_engine.game.stack.seats import check_seat
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.wording import counted, listed
from fortune_engine.storage.log_rows import Rows, entries_in

_TOLD = (
    *(ev.SceneChanged, ev.HouseRuleChanged, ev.ContestEnded, ev.GroupEnded),
    *(ev.Died, ev.DeathCheated, ev.Given, ev.ItemPassed),
)
_TALLIED = {
    "damage": "takes {} damage",
    "healed": "regains {} health",
    "good_gained": "gains {} good fortune",
    "good_lost": "spends {} good fortune",
    "bad_gained": "gains {} bad fortune",
    "bad_lost": "is rid of {} bad fortune",
    "luck_points": "spends {} of their Luck Points",
    "burned": "burns {} Luck",
}


@attrs.frozen
class Recap(LaidOut):
    """What happened in a game session. `str`, `markdown` and `messages` take it. It is false if it is empty.

    Attributes:
        story: A sentence for each scene, fight, death, contest, gift, clock and turn of Luck, and for each
            critical outside a fight.
    """

    story: tuple[str, ...]
    _tallies: tuple[tuple[Ref, tuple[tuple[str, int], ...]], ...]

    @property
    def figures(self) -> dict[Ref, Counter[str]]:
        """For each PC who took part: "checks" (with d100 tests), "passed", "damage", "healed", "good_gained",
        "good_lost", "bad_gained", "bad_lost", "luck_points" (spent) and "burned".
        """
        return {who: Counter(dict(figures)) for who, figures in self._tallies}

    def __bool__(self) -> bool:
        return bool(self.story or self._tallies)

    def _blocks(self) -> Iterator[Block]:
        yield (Row("title", "The game session in brief" if self else "Nothing has happened yet."),)
        yield from ((Row("fact", line),) for line in self.story)
        for who, n in self.figures.items():
            checks = [f"passes {n['passed']} of {counted(n['checks'], 'check')}"] if n["checks"] else []
            rest = (words.format(n[key]) for key, words in _TALLIED.items() if n[key])
            yield (Row("fact", f"{who} {listed([*checks, *rest])}."),)


def recap(log: Rows, *, seat: Seat = AUDIENCE) -> Recap:
    """The last game session in a log, as a seat could see it. What was undone is left out.

    Args:
        log: Each call's `game.latest`, as it is or as `dumps` wrote it, with none missing in between. If the
            last of them starts a game session, the recap is of the one that this ends.
        seat: Who is to read it: a player, `AUDIENCE`, `OPEN_TABLE` or `GM`.
    """
    entries, seat = _last_session(entries_in(log)), check_seat(seat)
    seen = [event for entry in entries for event in entry.seen_by(seat)]
    pcs = {who for entry in entries for who, reader in entry.readers if reader == AUDIENCE}
    names, figures = dict[str, Ref](), defaultdict[str, Counter[str]](Counter)
    for event in seen:
        if isinstance(event, ev.CharacterEvent) and event.who.id in pcs:
            names[event.who.id] = event.who
            figures[event.who.id] += _figures(event)
    return Recap(_story(seen, pcs), tuple((names[who], tuple(n.items())) for who, n in figures.items() if n))


def _last_session(log: Sequence[LogEntry]) -> list[LogEntry]:
    """It walks back from the end, and past whatever an undo took back."""
    kept, horizon = list[LogEntry](), None
    for revision, entry in zip(itertools.count(log[-1].revision if log else 0, -1), reversed(log)):
        if entry.revision != revision:
            raise SaveError(f"The log has no entry for revision {revision}.")
        if horizon is not None and entry.revision > horizon:
            continue
        if undo := next((event for event in entry.events if isinstance(event, ev.Rewound)), None):
            horizon = undo.revision
        elif not any(isinstance(event, ev.SessionStarted) for event in entry.events):
            kept.append(entry)
        elif kept:
            break
    return kept[::-1]


def _figures(event: ev.Event) -> Counter[str]:
    match event:
        case ev.CheckEnded() | ev.D100Ended():
            return Counter(checks=1, passed=int(event.succeeded))
        case ev.Hurt(paid=False):
            return Counter(damage=event.damage)
        case ev.Healed():
            return Counter(healed=event.amount)
        case ev.FortuneChanged():
            return Counter({f"{event.pool}_{'gained' if event.change > 0 else 'lost'}": abs(event.change)})
        case ev.LuckChanged():
            return Counter(burned=event.burned) if event.burned else Counter(luck_points=-event.change)
    return Counter()


def _story(events: Sequence[ev.Event], pcs: Collection[str]) -> tuple[str, ...]:
    """A fight is one line, which stands where it began. Last comes each clock that is left unfinished."""
    lines: list[str | list[ev.Event]] = []
    fight: list[ev.Event] | None = None
    clocks: dict[str, ev.ClockMoved] = {}
    for event in events:
        if fight is None and isinstance(event, ev.RoundStarted):
            lines.append(fight := [])
        if isinstance(event, ev.EncounterEnded):
            fight = None
        elif fight is not None:
            fight.append(event)
        if isinstance(event, ev.ClockMoved):
            clocks[event.clock.id] = event
        if _is_memorable(event) or (fight is None and _stands_out_in_peace(event)):
            lines.append(str(event))
    lines += [str(last) for last in clocks.values() if 0 < last.filled < last.size]
    return tuple(filter(None, (line if isinstance(line, str) else _fight(line, pcs) for line in lines)))


def _stands_out_in_peace(event: ev.Event) -> bool:
    critical = isinstance(event, ev.CheckEnded | ev.D100Ended) and event.critical
    return critical or isinstance(event, ev.Incapacitated)


def _is_memorable(event: ev.Event) -> bool:
    match event:
        case ev.ClockMoved():
            return event.change > 0 and event.filled == event.size
        case ev.LuckChanged():
            return bool(event.burned) or event.cause in ("change-story", "award-luck")
    return isinstance(event, _TOLD)


def _fight(events: Sequence[ev.Event], pcs: Collection[str]) -> str:
    """A round counts once someone acts in it, since one more may begin after the last blow."""
    rounds, now = set[int](), 0
    for event in events:
        if isinstance(event, ev.RoundStarted):
            now = event.round
        elif isinstance(event, ev.Attacked | ev.AbilityUsed | ev.Treated | ev.TurnPassed):
            rounds.add(now)
    fates = {"Down": ev.Incapacitated, "Fled or yielded": ev.Fled}
    names = {
        fate: dict.fromkeys(e.who for e in events if isinstance(e, ev.CharacterEvent) and type(e) is kind)
        for fate, kind in fates.items()
    }
    length = [f"A fight lasts {counted(len(rounds), 'round')}."] if rounds else []
    return " ".join(
        [*length, *_winner(events, pcs), *(f"{fate}: {listed(who)}." for fate, who in names.items() if who)]
    )


def _winner(events: Sequence[ev.Event], pcs: Collection[str]) -> list[str]:
    """The log knows no sides. So the party wins only if everyone else who took part is out."""
    met, out = set[str](), set[str]()
    for event in events:
        match event:
            case ev.TurnStarted(who=who) | ev.TurnPassed(who=who):
                met.add(who.id)
            case ev.Attacked(who=who, targets=targets):
                met |= {who.id, *(each.id for each in targets)}
            case ev.Incapacitated(who=who) | ev.Died(who=who) | ev.Fled(who=who):
                out.add(who.id)
            case ev.Woke(who=who):
                out.discard(who.id)
    party, foes = met.intersection(pcs), met.difference(pcs)
    if party and party <= out:
        return ["The party is beaten."]
    return ["The party wins."] if foes and foes <= out else []
