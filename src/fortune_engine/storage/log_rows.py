"""Reading a log as a tool has stored it."""

from collections.abc import Iterable
from itertools import pairwise

from fortune_engine.errors import BadValueError, SaveError
from fortune_engine.game.play.log import Changes, LogEntry, are_apart
from fortune_engine.mechanics.validation import several
from fortune_engine.reading.mistakes import at
from fortune_engine.storage.saves import loads

Rows = Iterable[LogEntry | str | bytes]


def entries_in(rows: Rows, known: LogEntry | None = None) -> list[LogEntry]:
    """One game's entries, in order and each once. They must agree with one that is `known` to be its own."""
    given: tuple[LogEntry | str | bytes, ...] = several(rows)
    taken: dict[int, LogEntry] = {}
    campaign = known.campaign if known else None
    for number, row in enumerate(given, 1):
        with at(f"Entry {number} of the log", SaveError):
            entry = row if isinstance(row, LogEntry) else loads(row, expect=LogEntry)
            if are_apart(campaign := campaign or entry.campaign, entry.campaign):
                raise BadValueError("It is another game's.")
            twin = known if known and known.changes and known.revision == entry.revision else entry
            if not entry == twin == taken.setdefault(entry.revision, entry):
                raise BadValueError(
                    f"It is a second entry for revision {entry.revision}, and a different one."
                )
    entries = [taken[revision] for revision in sorted(taken)]
    for earlier, later in pairwise(entries):
        if earlier.changes and later.revision == earlier.revision + 1:
            check_follows(later, earlier.revision, earlier.changes.mark)
    return entries


def check_follows(entry: LogEntry, revision: int, mark: str) -> Changes:
    """Its changes, if they were made to the game that has this revision and mark."""
    if entry.changes is None or entry.changes.follows != mark:
        raise SaveError(
            f"The log's entry for revision {entry.revision} does not follow from this game's revision "
            f"{revision}. An entry is missing, or it is another game's."
        )
    return entry.changes
