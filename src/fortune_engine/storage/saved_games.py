"""Converting between saved data and a live game or character, under the flavors that are at hand."""

from collections.abc import Iterable

import attrs

from fortune_engine.errors import BadValueError, MissingContentError, SaveError
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.saved_flavors import saved_flavors
from fortune_engine.game.effects.clocks import updated_clocks
from fortune_engine.game.model.admission import check_cast, check_headcount, missing, updated
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.index import index_of
from fortune_engine.game.play.game import Game, written
from fortune_engine.game.play.log import LogEntry, mark_of
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.validation import brief, prose, short_list
from fortune_engine.mechanics.wording import some_of
from fortune_engine.reading.mistakes import at
from fortune_engine.storage.carried_flavors import installed_rules, rules_for
from fortune_engine.storage.formats import SavedGame, SavedRng
from fortune_engine.storage.frame_checks import check_table, missing_in_frames
from fortune_engine.storage.renames import Renames


def flattened(game: Game) -> SavedGame:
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
        surprised=state.surprised,
        area_size=state.area_size,
        latest=game.latest,
        description=state.description,
        notes=state.notes,
        vacated=state.vacated,
        mark=written(game._mark),
    )


def _check_nothing_missing(lacking: Iterable[str], keep_missing: bool) -> None:
    ids = tuple(dict.fromkeys(lacking))
    if ids and not keep_missing:
        named = some_of(map(brief, ids), 100)
        error = MissingContentError(
            f"The save needs flavors or content that the rules lack: {named}. "
            "Install them, or load with keep_missing=True to keep them without effect."
        )
        error.missing = ids
        raise error


def revived_character(character: Character, rules: Rulebook | None, keep_missing: bool) -> Character:
    flavors = {entry.partition(":")[0] for _, entry in character._holdings() if isinstance(entry, str)}
    flavors |= {s.id.partition(":")[0] for item in character.gear for s in item.conditions if not s.homebrew}
    rules = rules or installed_rules(flavors, keep_missing)
    with at("The character", SaveError):
        lacking = missing(rules, character)
    _check_nothing_missing(lacking, keep_missing)
    return updated(rules, character)


def revived(saved: SavedGame, rules: Rulebook | None, keep_missing: bool) -> Game:
    rules = attrs.evolve(rules_for(saved.flavors, rules, keep_missing), house_rules=saved.house_rules)
    with at("The save", SaveError):
        check_headcount(len(saved.characters))
        check_cast(saved.characters)
        if min(saved.revision, saved.round) < 0:
            raise BadValueError("The revision and the round cannot be negative.")
        if (latest := saved.latest or LogEntry(saved.revision)).revision != saved.revision:
            raise BadValueError("Its latest entry of the log is for another revision.")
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
            short_list(saved.surprised, "The list of who is surprised"),
            saved.area_size,
            prose(saved.description, "The scene's description"),
            prose(saved.notes, "The scene's notes"),
            saved.vacated,
        )
        table = Table(rules, state)
        table.envelope.round = saved.round
        check_table(table)
    _check_nothing_missing([*(flavor for flavor, _ in rules._absent), *lacking], keep_missing)
    rng = saved.rng.restored()
    marks = latest.campaign, saved.mark or mark_of(rng, saved.revision, state.index.places)
    return Game(rules, state, rng, saved.revision, saved.round, saved.manual, saved.results, *marks, latest)
