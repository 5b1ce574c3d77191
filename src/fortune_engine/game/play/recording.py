"""Making the next game, with the entry of the log that leads to it."""

from collections.abc import Iterable
from functools import partial
from itertools import compress
from operator import is_not

from fortune_engine.events import Event
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.saved_flavors import saved_flavors
from fortune_engine.game.model.character import AUDIENCE, GM, Character
from fortune_engine.game.play.game import Game, Lazy, written
from fortune_engine.game.play.log import Campaign, Changes, LogEntry, mark_of
from fortune_engine.game.stack.envelope import Envelope
from fortune_engine.game.stack.table import State
from fortune_engine.mechanics.rng import Rng


def next_game(before: Game, rules: Rulebook, state: State, envelope: Envelope) -> Game:
    # The entry holds parts of the earlier game and not the game itself, or each would keep all before it.
    campaign, revision, results = before._campaign, before.revision + 1, envelope.results or ()
    mark = partial(mark_of, envelope.rng, revision, state.index.places, envelope.events or ())
    old = before.rules, before._state, before._rng, before._mark
    entry = partial(_entry, old, campaign, revision, mark, rules, state, envelope)
    return Game(
        rules, state, envelope.rng, revision, envelope.round, envelope.manual, results, campaign, mark, entry
    )


def _entry(
    before: tuple[Rulebook, State, Rng, Lazy[str]],
    campaign: Campaign,
    revision: int,
    mark: Lazy[str],
    rules: Rulebook,
    state: State,
    envelope: Envelope,
) -> LogEntry:
    old_rules, old, old_rng, follows = before
    rng, results = envelope.rng, envelope.results or ()
    recast = state.index.places is not old.index.places and state.index.places != old.index.places
    flavors = None if rules is old_rules else saved_flavors(rules)
    changes = Changes(
        written(follows),
        written(mark),
        _changed(old, state, recast),
        tuple(state.index.places) if recast else None,
        None if flavors is None or flavors == saved_flavors(old_rules) else flavors,
        None if flavors is None or rules.house_rules == old_rules.house_rules else rules.house_rules,
        None if rng._key == old_rng._key else rng._key.hex(),
        rng._counter,
        state.encounter,
        state.stack,
        state.paid,
        state.clocks,
        state.surprised,
        state.area_size,
        envelope.round,
        envelope.manual,
        results,
        None if state.description == old.description else state.description,
        None if state.notes == old.notes else state.notes,
        state.vacated,
    )
    left = [c for c in old.characters if c.id not in state.index.places] if recast else ()
    cast = (*state.characters, *left)
    hidden = tuple([c.id for c in cast if c.hidden])
    return LogEntry(revision, tuple(envelope.events or ()), _readers(cast), changes, hidden, campaign)


def in_one_step(before: Game, after: Game, events: Iterable[Event]) -> Game:
    """Another game as the next revision of this one, for a call that is not one move."""
    envelope = Envelope(after._rng, after.round, after.manual, after.results, list(events))
    return next_game(before, after.rules, after._state, envelope)


def _changed(old: State, new: State, recast: bool) -> tuple[Character, ...]:
    places = old.index.places
    # Most sheets are the very same objects, and a large cast should not slow a move.
    touched = (
        new.characters if recast else compress(new.characters, map(is_not, new.characters, old.characters))
    )
    return tuple([c for c in touched if c.id not in places or c != old.characters[places[c.id]]])


def _readers(characters: Iterable[Character]) -> tuple[tuple[str, str], ...]:
    return tuple(
        [
            (c.id, str(c.controller) if c.npc else AUDIENCE)
            for c in characters
            if c.controller is not GM or not c.npc
        ]
    )
