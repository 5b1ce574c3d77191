"""Saving and loading: strict, versioned, canonical JSON."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar, overload

import attrs

from fortune_engine.errors import BadValueError, MissingContentError, SaveError
from fortune_engine.events import Event
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.clocks import updated_clocks
from fortune_engine.game.model.admission import check_cast, check_headcount, missing, updated
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.index import index_of
from fortune_engine.game.model.moves import Move, check_fields
from fortune_engine.game.model.soundness import check_sheet
from fortune_engine.game.play.catalogues import Catalogue
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.sheets import Sheet
from fortune_engine.game.play.view import View
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.draws import Draw, check_possible
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.limits import MAX_FILE_BYTES
from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.validation import brief, instance
from fortune_engine.mechanics.wording import listed
from fortune_engine.reading.documents import at, decode, parse_json
from fortune_engine.storage.carried import installed_rules, rules_for, saved_flavors
from fortune_engine.storage.formats import FORMAT, KINDS, SavedGame, SavedRng, has_every_key, upgraded
from fortune_engine.storage.frame_checks import check_table, missing_in_frames
from fortune_engine.storage.renames import Renames

Saveable = Game | Character | Move | Event | View | Sheet | Catalogue | Rng | Luck | Fortune | Draw
T = TypeVar("T", bound=Saveable)


def dumps(value: Saveable) -> str:
    """A value as JSON. Equal values give the same text.

    It takes a game, character, move, event, view, sheet or catalogue, and an `Rng`, `Luck`, `Fortune` or
    `Draw`. Whoever reads a generator can foresee every card, and a game holds one. So keep both from
    players, and give them a `view`.
    """
    data = to_data(value)
    try:
        return json.dumps(data, sort_keys=True, separators=(",", ":"))
    except (TypeError, ValueError) as error:
        raise BadValueError(f"This holds something that cannot be saved: {error}") from error


def to_data(value: Saveable) -> dict[str, Any]:
    """What `dumps` writes, as plain dicts and lists, for a web framework or a database that takes those."""
    from fortune_engine.storage.codec import written_as  # cattrs is slow to import, so it waits for a save.

    saved = (
        _flatten(value)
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
    text: str | bytes, rules: Rulebook | None = None, *, keep_missing: bool = False, max_bytes: int = ...
) -> Saveable: ...
@overload
def loads(
    text: str | bytes,
    rules: Rulebook | None = None,
    *,
    expect: type[T],
    keep_missing: bool = False,
    max_bytes: int = ...,
) -> T: ...
def loads(
    text: str | bytes,
    rules: Rulebook | None = None,
    *,
    expect: type[Any] | None = None,
    keep_missing: bool = False,
    max_bytes: int = MAX_FILE_BYTES,
) -> Saveable:
    """Read what `dumps` wrote, checking its meaning as well as its shape.

    Args:
        text: The save.
        rules: Where to find its flavors. Without it they are looked up among the installed ones.
            The data flavors that a game's save carries are added to either.
            A game keeps the house rules that it was saved with.
        expect: Refuse anything but this type, such as `Game` or `Move`.
        keep_missing: Load although flavors or content are missing. They do nothing, and are saved again.
        max_bytes: The limit on size.
    """
    return _load(text, rules, expect, keep_missing, max_bytes)


def _load(
    text: str | bytes, rules: Rulebook | None, expect: type[Any] | None, keep_missing: bool, max_bytes: int
) -> Saveable:
    from fortune_engine.storage.codec import read_as  # As in `to_data`.

    if rules is not None:
        instance(rules, Rulebook, "rules")
    with at(_noun(expect), SaveError):
        data: Any = parse_json(decode(text, instance(max_bytes, int, "max_bytes")))
    kind, body = _open(data)
    with at(_noun(KINDS[kind]), SaveError):
        value = read_as(body, KINDS[kind], kind, has_every_key(kind, data["format"]))
        _check_plain_data(value)
        for character in [value] if isinstance(value, Character) else getattr(value, "characters", ()):
            check_sheet(character)
    if isinstance(value, SavedGame):
        value = _revive(value, rules, keep_missing)
    elif isinstance(value, SavedRng):
        value = value.restored()
    elif isinstance(value, Character):
        value = _revive_character(value, rules, keep_missing)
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


def _flatten(game: Game) -> SavedGame:
    state, rules = game._state, game.rules
    return SavedGame(
        flavors=saved_flavors(rules),
        house_rules=rules.house_rules,
        characters=state.characters,
        encounter=state.encounter,
        stack=state.stack,
        paid=state.paid,
        rng=SavedRng.of(game._rng),
        revision=game.revision,
        round=game.round,
        manual=game.manual,
        results=game.results,
        clocks=state.clocks,
    )


def _check_nothing_missing(lacking: Iterable[str], keep_missing: bool) -> None:
    ids = tuple(dict.fromkeys(lacking))
    if ids and not keep_missing:
        named = ", ".join(brief(id) for id in ids[:100]) + (
            f" and {len(ids) - 100} more" if len(ids) > 100 else ""
        )
        error = MissingContentError(
            f"The save needs flavors or content that the rules lack: {named}. "
            "Install them, or load with keep_missing=True to keep them without effect."
        )
        error.missing = ids
        raise error


def _revive_character(character: Character, rules: Rulebook | None, keep_missing: bool) -> Character:
    flavors = {entry.partition(":")[0] for _, entry in character._holdings() if isinstance(entry, str)}
    flavors |= {status.id.partition(":")[0] for item in character.gear for status in item.conditions}
    rules = rules or installed_rules(flavors, keep_missing)
    with at(_noun(Character), SaveError):
        lacking = missing(rules, character)
    _check_nothing_missing(lacking, keep_missing)
    return updated(rules, character)


def _revive(saved: SavedGame, rules: Rulebook | None, keep_missing: bool) -> Game:
    rules = attrs.evolve(rules_for(saved.flavors, rules, keep_missing), house_rules=saved.house_rules)
    with at("The save", SaveError):
        check_headcount(len(saved.characters))
        check_cast(saved.characters)
        if min(saved.revision, saved.round) < 0:
            raise BadValueError("The revision and the round cannot be negative.")
        lacking = [id for character in saved.characters for id in missing(rules, character)]
        lacking += missing_in_frames(rules, saved.stack)
        characters = tuple(updated(rules, character) for character in saved.characters)
        renames = Renames(rules, {character.id: character for character in saved.characters})
        stack, paid = renames.within(saved.stack), renames.paid(saved.paid)
        state = State(
            characters,
            saved.encounter,
            stack,
            paid,
            index_of(rules, characters),
            updated_clocks(rules, saved.clocks),
        )
        table = Table(rules, state)
        table.envelope.round = saved.round
        check_table(table)
    _check_nothing_missing([*(flavor for flavor, _ in rules._absent), *lacking], keep_missing)
    rng = saved.rng.restored()
    return Game(rules, state, rng, saved.revision, saved.round, saved.manual, saved.results)
