"""Making a game again from its start and its log."""

from fortune_engine.errors import SaveError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.log import LogEntry
from fortune_engine.mechanics.validation import instance
from fortune_engine.storage.carried_flavors import rules_since
from fortune_engine.storage.formats import SavedGame, SavedRng
from fortune_engine.storage.log_rows import Rows, check_follows, entries_in
from fortune_engine.storage.saved_games import flattened, revived


def replay(
    start: Game,
    entries: Rows,
    rules: Rulebook | None = None,
    *,
    keep_missing: bool = False,
) -> Game:
    """The game that a log leads to. Cut the log short for an earlier one, as far back as `start`.

    Args:
        start: The new game, or a save from any later revision.
        entries: Each call's `game.latest`, as it is or as `dumps` wrote it. Those that `start` has
            passed, and repeats, are skipped. A gap, or another game's entry, is refused.
        rules: As for `loads`. It is needed only if a scene added a Python flavor that is not installed.
        keep_missing: As for `loads`.
    """
    saved = first = flattened(instance(start, Game, "The start"))
    rows = entries_in(entries, start.latest)
    if rows and rows[-1].revision < start.revision:
        raise SaveError(
            f"The log ends at revision {rows[-1].revision}, before the start, which is at {start.revision}."
            " To go back, start from an earlier game."
        )
    for entry in rows:
        if entry.revision > saved.revision:
            saved = _after(saved, entry)
    if saved is first:
        return start
    if rules is None:
        same = saved.flavors == first.flavors
        rules = start.rules if same else rules_since(start.rules, saved.flavors, keep_missing)
    return revived(saved, instance(rules, Rulebook, "rules"), keep_missing)


def _after(game: SavedGame, entry: LogEntry) -> SavedGame:
    changes = check_follows(entry, game.revision, game.mark)
    sheets = {character.id: character for character in (*game.characters, *changes.characters)}
    cast = tuple(sheets) if changes.cast is None else changes.cast
    if lacking := [who for who in cast if who not in sheets]:
        raise SaveError(
            f"The log's entry for revision {entry.revision} names {lacking[0]!r}, who is not in this game."
        )
    return SavedGame(
        flavors=changes.flavors or game.flavors,
        house_rules=changes.house_rules or game.house_rules,
        characters=tuple(sheets[who] for who in cast),
        encounter=changes.encounter,
        stack=changes.stack,
        paid=changes.paid,
        rng=SavedRng(changes.key or game.rng.key, changes.counter),
        revision=entry.revision,
        round=changes.round,
        manual=changes.manual,
        results=changes.results,
        clocks=changes.clocks,
        surprised=changes.surprised,
        area_size=changes.area_size,
        latest=entry,
        description=game.description if changes.description is None else changes.description,
        notes=game.notes if changes.notes is None else changes.notes,
        vacated=changes.vacated,
        mark=changes.mark,
    )
