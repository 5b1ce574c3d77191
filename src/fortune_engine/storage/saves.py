"""Saving and loading: strict, versioned, canonical JSON."""

import json
from typing import Any, TypeVar, overload

import attrs

from fortune_engine.errors import BadValueError, SaveError
from fortune_engine.events import Event
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.moves import Move, check_fields
from fortune_engine.game.model.sheet_checks import check_sheet
from fortune_engine.game.play.catalogues import Catalogue
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.log import LogEntry
from fortune_engine.game.play.sheets import Sheet
from fortune_engine.game.play.view import View
from fortune_engine.mechanics.draws import Draw, check_possible
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.validation import brief, instance
from fortune_engine.mechanics.wording import listed
from fortune_engine.reading.documents import parse_json
from fortune_engine.reading.mistakes import at
from fortune_engine.storage.formats import FORMAT, KINDS, SavedGame, SavedRng, has_every_key, upgraded
from fortune_engine.storage.save_size import is_too_large, save_text
from fortune_engine.storage.saved_games import flattened, revived, revived_character

Saveable = Game | Character | Move | Event | LogEntry | View | Sheet | Catalogue | Rng | Luck | Fortune | Draw
T = TypeVar("T", bound=Saveable)


def dumps(value: Saveable) -> str:
    """A value as JSON. Equal values give the same text.

    It takes a game, character, move, event, log entry, view, sheet or catalogue, and an `Rng`, `Luck`,
    `Fortune` or `Draw`. Whoever reads a generator can foresee every card, and a game holds one. So keep
    these from players, and the log's entries too. Give them a `view`.
    """
    data = to_data(value)
    try:
        text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    except (TypeError, ValueError) as error:
        raise BadValueError(f"This holds something that cannot be saved: {error}") from error
    if is_too_large(text) and isinstance(value, Game) and value.latest.changes:
        # The story of one huge fight must not make a save too large to load.
        return dumps(attrs.evolve(value, entry=LogEntry(value.revision, campaign=value._campaign)))
    return text


def to_data(value: Saveable) -> dict[str, Any]:
    """What `dumps` writes, as plain dicts and lists, for a web framework or a database that takes those."""
    from fortune_engine.storage.codec import written_as  # cattrs is slow to import, so it waits for a save.

    saved = (
        flattened(value)
        if isinstance(value, Game)
        else SavedRng.of(value)
        if isinstance(value, Rng)
        else value
    )
    kind = next((kind for kind, shape in KINDS.items() if isinstance(saved, shape)), None)
    if kind is None:
        raise BadValueError(f"Only a {listed(KINDS, 'or')} can be saved, not {brief(value)}.")
    _check_plain_data(value)
    try:
        return {"format": FORMAT, kind: written_as(saved, KINDS[kind])}
    except (TypeError, ValueError, AttributeError) as error:
        raise BadValueError(f"This {kind} holds something that cannot be saved: {error}") from error


@overload
def from_data(data: object, rules: Rulebook | None = None, *, keep_missing: bool = False) -> Saveable: ...
@overload
def from_data(
    data: object, rules: Rulebook | None = None, *, expect: type[T], keep_missing: bool = False
) -> T: ...
def from_data(
    data: object,
    rules: Rulebook | None = None,
    *,
    expect: type[Any] | None = None,
    keep_missing: bool = False,
) -> Saveable:
    """Read what `to_data` made, with the checks and the keywords of `loads`."""
    try:
        text = json.dumps(data)
    except (TypeError, ValueError, RecursionError) as error:
        raise SaveError(f"{_noun(expect)} is not plain data: {error}.") from error
    return _load(text, rules, expect, keep_missing, len(text))


@overload
def loads(
    text: str | bytes,
    rules: Rulebook | None = None,
    *,
    keep_missing: bool = False,
    max_bytes: int | None = ...,
) -> Saveable: ...
@overload
def loads(
    text: str | bytes,
    rules: Rulebook | None = None,
    *,
    expect: type[T],
    keep_missing: bool = False,
    max_bytes: int | None = ...,
) -> T: ...
def loads(
    text: str | bytes,
    rules: Rulebook | None = None,
    *,
    expect: type[Any] | None = None,
    keep_missing: bool = False,
    max_bytes: int | None = None,
) -> Saveable:
    """Read what `dumps` wrote, checking its meaning as well as its shape.

    Args:
        text: The save.
        rules: Where to find its flavors. Any others there are left out. By default, the installed ones.
            The data flavors that a game's save carries are added to either.
            A game keeps the house rules that it was saved with.
        expect: Refuse anything but this type, such as `Game` or `Move`.
        keep_missing: Load although flavors or content are missing. They do nothing, and are saved again.
        max_bytes: A limit on size, in place of the usual ones.
    """
    return _load(text, rules, expect, keep_missing, max_bytes)


def _load(
    text: str | bytes,
    rules: Rulebook | None,
    expect: type[Any] | None,
    keep_missing: bool,
    max_bytes: int | None,
) -> Saveable:
    from fortune_engine.storage.codec import read_as  # As in `to_data`.

    if rules is not None:
        instance(rules, Rulebook, "rules")
    with at(_noun(expect), SaveError):
        data: Any = parse_json(save_text(text, max_bytes))
    kind, body = _open(data)
    with at(_noun(KINDS[kind]), SaveError):
        value = read_as(body, KINDS[kind], kind, has_every_key(kind, data["format"]))
        _check_plain_data(value)
        for character in [value] if isinstance(value, Character) else getattr(value, "characters", ()):
            check_sheet(character)
    if isinstance(value, SavedGame):
        value = revived(value, rules, keep_missing)
    elif isinstance(value, SavedRng):
        value = value.restored()
    elif isinstance(value, Character):
        value = revived_character(value, rules, keep_missing)
    if expect is not None and not isinstance(value, instance(expect, type, "expect")):
        raise SaveError(
            f"The save is of type {type(value).__name__}, not {expect.__name__}.", code="wrong-kind"
        )
    loaded: Saveable = value
    return loaded


def _check_plain_data(value: object) -> None:
    """Moves and draws are not checked when they are made, so they are on their way into or out of a save."""
    if isinstance(value, Move):
        check_fields(value)
    elif isinstance(value, Draw):
        check_possible(value)


def _noun(held: object) -> str:
    """What an error calls the text: "The save" for a game, or else "The move" and so on."""
    kinds = [kind for kind, base in KINDS.items() if isinstance(held, type) and issubclass(held, base)]
    return "The save" if kinds in ([], ["game"]) else f"The {kinds[0]}"


def _open(data: Any) -> tuple[str, object]:
    version = data.get("format") if isinstance(data, dict) else None
    if version is None:
        raise SaveError('This is not a save: it has no "format" number. For a scene file, use load_scene.')
    if type(version) is not int or version < 1:
        raise SaveError(
            f'This is not a save: its "format" must be a whole number from 1 up, not {brief(version)}.'
        )
    if version > FORMAT:
        message = f"The save has format {brief(version)}, and this release reads up to {FORMAT}."
        raise SaveError(f"{message} Upgrade fortune-engine.", code="newer-format")
    data = upgraded(data)
    kinds = sorted(data.keys() - {"format"})
    if len(kinds) != 1 or kinds[0] not in KINDS:
        raise SaveError(
            f'Beside "format", a save has one of the keys {", ".join(KINDS)}; this has {brief(kinds)}.'
        )
    return kinds[0], data[kinds[0]]
