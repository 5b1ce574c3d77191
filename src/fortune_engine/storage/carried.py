"""The rules for a save: those given or installed, and the data flavors that the save itself carries."""

from collections.abc import Iterable, Iterator

import attrs

from fortune_engine.errors import BadValueError, FlavorError, SaveError, UnknownNameError
from fortune_engine.flavor.core import CORE
from fortune_engine.flavor.data.flavor_files import flavor_in
from fortune_engine.flavor.data_plugin import DataFlavor, within_limit
from fortune_engine.flavor.discovery import installed, load_rules, merged, narrowed, with_plugins
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.saved_flavors import SavedFlavor, saved_flavors
from fortune_engine.mechanics.validation import brief, short_list
from fortune_engine.reading.documents import at


def installed_rules(flavors: Iterable[str], keep_missing: bool) -> Rulebook:
    return load_rules(*_to_be_had(flavors, keep_missing))


def rules_for(saved: tuple[SavedFlavor, ...], given: Rulebook | None, keep_missing: bool) -> Rulebook:
    """A flavor in the given rules takes the place of one that is carried, and that of an installed one."""
    at_hand = {flavor.id for flavor in given.flavors} if given else set()
    with at("The save", SaveError):
        short_list(saved, "The list of flavors")
        carried = within_limit(_read(flavor for flavor in saved if flavor.id not in at_hand))
    wanted = [] if given else _to_be_had((flavor.id for flavor in saved if not flavor.data), keep_missing)

    def rules_with(plugins: list[DataFlavor]) -> Rulebook:
        if given is None:
            return load_rules(*wanted, plugins=plugins)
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
    return attrs.evolve(
        rules,
        absent=tuple((id, flavor.version) for id, flavor in absent),
        shelved=tuple((id, flavor.data) for id, flavor in absent if flavor.data),
    )


def rules_since(earlier: Rulebook, saved: tuple[SavedFlavor, ...], keep_missing: bool) -> Rulebook:
    """The flavors of an earlier rulebook that a save still has, and the installed ones that it adds."""
    kept = {flavor.id for flavor in set(saved) & set(saved_flavors(earlier))}
    added = (flavor.id for flavor in saved if flavor.id not in kept and not flavor.data)
    return merged(installed_rules(added, keep_missing), narrowed(earlier, kept))


def _read(saved: Iterable[SavedFlavor]) -> Iterator[DataFlavor]:
    for flavor in (flavor for flavor in saved if flavor.data):
        plugin = flavor_in(flavor.data, f"Its flavor {brief(flavor.id)}")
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
