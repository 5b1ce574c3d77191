"""Finding installed flavors, and making a `Rulebook` of those asked for."""

import os
from collections.abc import Collection, Iterable
from importlib.metadata import EntryPoint, entry_points

import attrs

from fortune_engine.errors import BadValueError, FlavorError, FortuneError, LimitError, UnknownNameError
from fortune_engine.flavor import core
from fortune_engine.flavor.content import Archetype, Content, Counter, Npc
from fortune_engine.flavor.data.id_resolution import settled
from fortune_engine.flavor.data.vocabulary import names_a_file
from fortune_engine.flavor.data_plugin import DataFlavor, within_limit
from fortune_engine.flavor.homebrew import Entry
from fortune_engine.flavor.hooks import GROUP, Flavor
from fortune_engine.flavor.plugin import Pack, blaming, check_unreserved, read_plugin, refused
from fortune_engine.flavor.references import KINDS, Kind, references
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.table_content import GenreRule
from fortune_engine.flavor.variants import variants
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.names import bare, match_key, suggestion, unknown
from fortune_engine.mechanics.validation import brief, instance, several, text
from fortune_engine.mechanics.wording import listed

# A data flavor may come from a stranger, and a lookup walks through each of these.
MAX_BASES = 50
MAX_RENAMES = 8


def load_rules(
    *flavors: str, house_rules: HouseRules | None = None, plugins: Iterable[object] = ()
) -> Rulebook:
    """Make the rulebook for a table. Only the flavors named, and those they require, are imported.

    Args:
        flavors: The ids of installed flavors. With none, the rules hold the core alone.
        house_rules: The table's house rules.
        plugins: Flavors to use without installing them: modules, or what `flavor.load_flavor` returns.
            One takes the place of an installed flavor with the same id.
    """
    house_rules = HouseRules() if house_rules is None else instance(house_rules, HouseRules, "house_rules")
    given: tuple[object, ...] = several(plugins)
    within_limit({plugin for plugin in given if isinstance(plugin, DataFlavor)})
    return rules_of(flavors, given, house_rules)


def rules_of(flavors: Iterable[str], plugins: Iterable[object], house_rules: HouseRules) -> Rulebook:
    shelf = _Shelf(tuple(plugins))
    for flavor in [*shelf.given, *(shelf.id_of(text(name, "A flavor's id")) for name in flavors)]:
        shelf.take(flavor, ())
    return _bound(shelf.taken.values(), house_rules)


def with_plugins(rules: Rulebook, plugins: Iterable[object]) -> Rulebook:
    """Rules with more flavors, which may build on those that are there."""
    return with_packs(rules, _Shelf(tuple(plugins)).given.values())


def with_packs(rules: Rulebook, packs: Iterable[Pack]) -> Rulebook:
    shelf = _Shelf(())
    shelf.given = {pack.flavor.id: pack for pack in (*rules._packs, *packs)}
    for flavor in shelf.given:
        shelf.take(flavor, ())
    return _bound(shelf.taken.values(), rules.house_rules)


def narrowed(rules: Rulebook, flavors: Collection[str]) -> Rulebook:
    """The rules with only these flavors, less any that builds on one that is left out."""
    packs = [pack for pack in rules._packs if pack.flavor.id in flavors]
    whole = [pack.flavor.id for pack in packs if set(pack.flavor.requires).issubset(flavors)]
    return _bound(packs, rules.house_rules) if len(whole) == len(flavors) else narrowed(rules, whole)


def _bound(packs: Iterable[Pack], house_rules: HouseRules) -> Rulebook:
    ordered = sorted(packs, key=lambda pack: (pack.flavor.id != core.CORE, pack.flavor.id))
    _check_renames_end(ordered)
    rules = Rulebook(tuple(ordered), house_rules)
    if any(pack.origin for pack in ordered):
        ordered = [settled(rules, pack) if pack.origin else pack for pack in ordered]
        rules = Rulebook(tuple(ordered), house_rules)
    for pack in ordered:
        _check_ids(rules, pack)
        _check_counters(rules, pack)
    return rules


def installed_flavors() -> dict[str, Flavor | FlavorError]:
    """Try each installed flavor. A broken one gives its error, and does not stop the others."""
    found: dict[str, Flavor | FlavorError] = {}
    for name in installed():
        try:
            found[name] = next(flavor for flavor in load_rules(name).flavors if flavor.id == name)
        except FortuneError as error:
            found[name] = error if isinstance(error, FlavorError) else refused(name, error)
    return found


def installed() -> dict[str, list[EntryPoint]]:
    """The entry points by name, in order, with nothing imported."""
    points: dict[str, list[EntryPoint]] = {}
    for point in sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)):
        points.setdefault(point.name, []).append(point)
    return points


class _Shelf:
    """The flavors on offer, and those taken so far."""

    def __init__(self, plugins: tuple[object, ...]) -> None:
        self.taken = {core.CORE: read_plugin(core, core.CORE)}
        self.given: dict[str, Pack] = {}
        self._installed: dict[str, list[EntryPoint]] | None = None
        self._bases: dict[str, set[str]] = {core.CORE: set()}
        for plugin in {id(plugin): plugin for plugin in plugins}.values():
            if isinstance(plugin, str | os.PathLike):
                raise BadValueError(f"plugins takes modules, not names. Try {_instead(plugin)}.")
            pack = read_plugin(plugin, getattr(plugin, "__name__", type(plugin).__name__))
            if not pack.origin:  # A file's id was checked as it was read.
                check_unreserved(pack.flavor.id)
            if pack.data and self._is_installed(pack):
                pack = attrs.evolve(pack, data=None)
            first = self.given.setdefault(pack.flavor.id, pack)
            # A file that was read twice is still one flavor.
            if first is not pack and not (pack.origin and first == pack):
                origins = "".join(f" One is {each.origin}." for each in (first, pack) if each.origin)
                raise refused(pack.flavor.id, f"two of the plugins have that id.{origins}")

    @property
    def installed(self) -> dict[str, list[EntryPoint]]:
        if self._installed is None:
            self._installed = installed()
        return self._installed

    def _is_installed(self, pack: Pack) -> bool:
        """Whether the very same flavor is installed, so that no save need carry it."""
        try:
            return pack.flavor.id in self.installed and self._import(pack.flavor.id) == pack
        except FlavorError:
            return False

    def id_of(self, name: str) -> str:
        known = [*self.given, *self.installed, core.CORE]
        for flavor in sorted(known, key=lambda flavor: flavor != name):
            if match_key(flavor) == match_key(name):
                return flavor
        advice = (
            f"For a file, try {_instead(name)}." if names_a_file(name) else "A flavor is installed with pip."
        )
        raise UnknownNameError(f"{unknown('installed flavor', name, known)} {advice}")

    def take(self, flavor: str, needed_by: tuple[str, ...]) -> None:
        if flavor in needed_by:
            raise self._pack(flavor).refused(
                f"it requires itself ({' requires '.join([*needed_by, flavor])})."
            )
        if flavor in self.taken:
            return
        pack = self._pack(flavor)
        if pack.origin and len(needed_by) > MAX_BASES:
            raise _too_many_bases(pack)
        for required in pack.flavor.requires:
            if required not in self.taken and required not in self.given and required not in self.installed:
                hint = suggestion(required, [*self.given, *self.installed]) if pack.origin else ""
                raise pack.refused(f"it requires {required!r}, which is not installed. {hint}".strip())
            try:
                self.take(required, (*needed_by, flavor))
            except FlavorError as error:
                if required == flavor:
                    raise
                raise pack.refused(f"it requires {required!r}. {error}") from error
        self._bases[flavor] = {base for each in pack.flavor.requires for base in (each, *self._bases[each])}
        if pack.origin and len(self._bases[flavor]) > MAX_BASES:
            raise _too_many_bases(pack)
        self.taken[flavor] = pack

    def _pack(self, flavor: str) -> Pack:
        return self.given.get(flavor) or self._import(flavor)

    def _import(self, flavor: str) -> Pack:
        check_unreserved(flavor)
        point, *rivals = self.installed[flavor]
        if rivals:
            modules = listed(each.value for each in (point, *rivals))
            raise refused(flavor, f"{modules} are all installed under that id. Uninstall all but one.")
        with blaming(flavor, f"importing {point.value} failed"):
            plugin = point.load()
        pack = read_plugin(plugin, flavor)
        if pack.flavor.id != flavor:
            raise refused(
                flavor, f"its Flavor has the id {pack.flavor.id!r}. The entry point's name must be the same."
            )
        return attrs.evolve(pack, data=None)


def _instead(name: str | os.PathLike[str]) -> str:
    if isinstance(name, str) and not names_a_file(name):
        return f"load_rules({brief(name)})"
    return f"load_rules(plugins=[flavor.load_flavor({brief(os.fspath(name))})])"


def _too_many_bases(pack: Pack) -> LimitError:
    return LimitError(f"{pack.origin}: requires: Flavors build on each other past the limit of {MAX_BASES}.")


def _check_renames_end(packs: list[Pack]) -> None:
    steps = {
        f"{pack.flavor.id}:{old}": new if ":" in new else f"{pack.flavor.id}:{new}"
        for pack in packs
        for old, new in pack.flavor.renamed
    }
    for pack in packs:
        for old, _ in pack.flavor.renamed if pack.origin else ():
            id = f"{pack.flavor.id}:{old}"
            for _ in range(MAX_RENAMES):
                id = steps.get(id, id)
            if id in steps:
                raise pack.refused(
                    f"renamed: {old!r} leads on through more than {MAX_RENAMES} old ids. Give today's id."
                )


def _traits(rules: Rulebook, npc: Npc) -> list[Content]:
    lists: dict[Kind, tuple[Entry, ...]] = {"edge": npc.edges, "hindrance": npc.hindrances}
    ids = ((kind, each) for kind, held in lists.items() for each in held if isinstance(each, str))
    return [trait for kind, name in ids for trait in rules._lookup.meanings(kind, name, npc.flavor)]


def _check_ids(rules: Rulebook, pack: Pack) -> None:
    flavor, dangling = pack.flavor.id, []
    for entry in pack.content:
        for wanted, name in references(entry):
            try:
                rules._require(wanted, name, flavor)
            except UnknownNameError as error:
                dangling.append(f"{entry.id} has a dangling id. {error}")
        for trait in _traits(rules, entry) if isinstance(entry, Npc) else ():
            if names := [bare(variant.id) for variant in variants(trait)]:
                raise pack.refused(
                    f"{entry.id} must make the choice that {trait.name} gives: {', '.join(names)}."
                )
    for old, new in pack.flavor.renamed:
        if not any(rules._held(kind, f"{flavor}:{old}") for kind in KINDS):
            dangling.append(f"renamed= has a dangling id: {old!r} leads to {new!r}, which does not exist.")
    if dangling:
        raise pack.refused(" ".join([*dangling, "To use another flavor's ids, list it in requires=."]))


def _check_counters(rules: Rulebook, pack: Pack) -> None:
    for entry in pack.content:
        for name, value in entry.counters if isinstance(entry, Archetype | GenreRule) else ():
            if (counter := rules._meant(Counter, name, entry.flavor)) and value > rules._lookup.ceiling(
                counter
            ):
                cause = f"{entry.id} starts with {value} {name}, but the maximum is {counter.maximum}."
                raise pack.refused(f"counters: {cause}" if pack.origin else cause)
