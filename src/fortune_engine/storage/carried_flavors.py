"""The rules for a save: those given or installed, and the data flavors that the save itself carries."""

from collections.abc import Iterable, Iterator

import attrs

from fortune_engine.errors import BadValueError, FlavorError, SaveError, UnknownNameError
from fortune_engine.flavor.core import CORE
from fortune_engine.flavor.data.flavor_files import flavor_in
from fortune_engine.flavor.data_plugin import DataFlavor, within_limit
from fortune_engine.flavor.discovery import (
    installed,
    load_rules,
    narrowed,
    rules_of,
    with_packs,
    with_plugins,
)
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.merging import collected, merged
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.saved_flavors import SavedFlavor, saved_flavors
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.limits import SAVE_ROOM
from fortune_engine.mechanics.validation import brief, short_list
from fortune_engine.reading.mistakes import at
from fortune_engine.storage.scene_homebrews import SCENES_OWN


def installed_rules(flavors: Iterable[str], keep_missing: bool) -> Rulebook:
    return load_rules(*_to_be_had(flavors, keep_missing))


def rules_for(saved: tuple[SavedFlavor, ...], given: Rulebook | None, keep_missing: bool) -> Rulebook:
    """A flavor in the given rules takes the place of one that is carried, and that of an installed one."""
    given = given and _without_other_flavors(_without_other_homebrew(given, saved), saved)
    at_hand = {flavor.id for flavor in given.flavors} if given else set()
    with at("The save", SaveError):
        short_list(saved, "The list of flavors")
        carried = within_limit(_read(flavor for flavor in saved if flavor.id not in at_hand), SAVE_ROOM)
    wanted = [] if given else _to_be_had((flavor.id for flavor in saved if not flavor.data), keep_missing)

    def rules_with(plugins: list[DataFlavor]) -> Rulebook:
        if given is None:
            return rules_of(wanted, plugins, HouseRules())
        return with_plugins(given, plugins) if plugins else given

    needs = {required for plugin in carried for required in plugin.flavor.requires}
    others = at_hand if given else {CORE, *_to_be_had(needs, keep_missing)}
    usable = _usable(carried, others)
    try:
        rules = rules_with(usable)
    except FlavorError as error:
        rules = rules_with([])  # If this fails too, the fault is an installed flavor's.
        if not keep_missing:
            raise SaveError(f"The save: {error}") from error
    present = {flavor.id for flavor in rules.flavors}
    absent = sorted({flavor.id: flavor for flavor in saved if flavor.id not in present}.items())
    with at("The save", SaveError):
        rules = _with_one_homebrew(rules, [flavor.id for flavor in saved if flavor.id in present])
    return attrs.evolve(
        rules,
        absent=tuple((id, flavor.version) for id, flavor in absent),
        shelved=tuple((id, flavor.data) for id, flavor in absent if flavor.data),
    )


def _without_other_flavors(given: Rulebook, saved: tuple[SavedFlavor, ...]) -> Rulebook:
    """A tool may have one rulebook for all its games. Each takes its own flavors, and what those require."""
    scopes = given._lookup.scopes
    wanted = {CORE, *(each for flavor in saved for each in scopes.get(flavor.id, ()))}
    return given if wanted.issuperset(flavor.id for flavor in given.flavors) else narrowed(given, wanted)


def _without_other_homebrew(given: Rulebook, saved: tuple[SavedFlavor, ...]) -> Rulebook:
    """A game's homebrew is its own. That of the given rules may be just one scene's part of it."""
    own = [flavor for flavor in saved if flavor.id == HOMEBREW or SCENES_OWN.fullmatch(flavor.id)]
    if own in ([], *([flavor] for flavor in saved_flavors(given))) or HOMEBREW not in given._lookup.scopes:
        return given
    return narrowed(given, given._lookup.scopes.keys() - {HOMEBREW})


def _with_one_homebrew(rules: Rulebook, order: list[str]) -> Rulebook:
    """In format 2, each scene's homebrew is a flavor of its own."""
    ids = [id for id in dict.fromkeys(order) if SCENES_OWN.fullmatch(id)]
    if not ids:
        return rules
    packs = {pack.flavor.id: pack for pack in rules._packs}
    parts = [(rules, packs.pop(id)) for id in (*ids, HOMEBREW) if id in packs]
    return with_packs(narrowed(rules, packs), [collected(parts, packs.values())])


def rules_since(earlier: Rulebook, saved: tuple[SavedFlavor, ...], keep_missing: bool) -> Rulebook:
    """The flavors of an earlier rulebook that a save still has, and the installed ones that it adds."""
    kept = {flavor.id for flavor in set(saved) & set(saved_flavors(earlier))}
    added = (flavor.id for flavor in saved if flavor.id not in kept and not flavor.data)
    return merged(installed_rules(added, keep_missing), narrowed(earlier, kept))


def _read(saved: Iterable[SavedFlavor]) -> Iterator[DataFlavor]:
    for flavor in (flavor for flavor in saved if flavor.data):
        plugin = flavor_in(flavor.data, f"Its flavor {brief(flavor.id)}", carried=True)
        if plugin.flavor.id != flavor.id:
            raise BadValueError(f"Its flavor {brief(flavor.id)} holds the data of {plugin.flavor.id!r}.")
        yield plugin


def _usable(carried: list[DataFlavor], others: set[str]) -> list[DataFlavor]:
    """Leave out any that builds on a flavor that is missing, or on one that is left out."""
    while True:
        present = others | {plugin.flavor.id for plugin in carried}
        usable = [plugin for plugin in carried if present.issuperset(plugin.flavor.requires)]
        if len(usable) == len(carried):
            return usable
        carried = usable


def _to_be_had(flavors: Iterable[str], keep_missing: bool) -> list[str]:
    """Those that are installed. A broken one stays, to be an error, unless it may be kept inert."""
    named = set(flavors) - {CORE}
    wanted = sorted(named & installed().keys()) if named else []
    return [flavor for flavor in wanted if not keep_missing or _works(flavor)]


def _works(flavor: str) -> bool:
    try:
        load_rules(flavor)
    except (FlavorError, UnknownNameError):
        return False
    return True
