"""Reading one plugin: it is taken whole, or refused by name."""

import copy
import difflib
import inspect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import attrs
import pluggy

from fortune_engine.errors import BadValueError, FlavorError, FortuneError
from fortune_engine.flavor import hooks
from fortune_engine.flavor.abilities import Ability, Reaction
from fortune_engine.flavor.content import Archetype, Condition, Content, Gear, HealingMethod
from fortune_engine.flavor.core import CORE
from fortune_engine.flavor.costs import Cost
from fortune_engine.flavor.data_plugin import DataFlavor
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.hooks import CONTENT_HOOKS, GROUP, HOOKS, Flavor
from fortune_engine.flavor.invented_content import brew
from fortune_engine.flavor.named_numbers import check_named_numbers
from fortune_engine.flavor.references import parts, references
from fortune_engine.flavor.variants import check_choices, with_variants
from fortune_engine.mechanics.names import Ref, slug, suggestion
from fortune_engine.mechanics.validation import brief

C = TypeVar("C", bound=Content)


@attrs.frozen
class Pack:
    """A flavor and its content, with qualified ids.

    Attributes:
        data: What a save must carry of it: a data flavor that is not installed, as JSON.
        origin: What errors call a data flavor, such as its file's path.
        size: How many values a data flavor holds.
    """

    flavor: Flavor
    content: tuple[Content, ...]
    data: str | None = attrs.field(default=None, eq=False)
    origin: str | None = attrs.field(default=None, eq=False)
    size: int = attrs.field(default=0, eq=False)

    def refused(self, cause: object) -> FlavorError:
        return FlavorError(f"{self.origin}: {cause}") if self.origin else refused(self.flavor.id, cause)


def refused(flavor: str, cause: object) -> FlavorError:
    return FlavorError(f"The flavor {flavor!r} was refused: {cause}")


def check_unreserved(flavor: str) -> None:
    if flavor in (CORE, HOMEBREW):
        raise refused(flavor, "the engine keeps that id for itself.")


def cause_of(error: BaseException) -> str:
    return str(error) if isinstance(error, FortuneError) else f"{type(error).__name__}: {error}"


@contextmanager
def blaming(flavor: str, doing: str) -> Iterator[None]:
    """Turn whatever a plugin's code raises into an error that names the plugin."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise refused(flavor, f"{doing}: {cause_of(error)}") from error


def qualified(content: C, flavor: str) -> C:
    placed = copy.copy(content)
    object.__setattr__(placed, "id", f"{flavor}:{content.id}")
    return placed


def offer_ref(content: Content, offer: Ability | Reaction) -> Ref:
    """The id and name of an ability, which are its holder's unless it has a name."""
    if offer.name is None:
        return Ref(content.id, content.name)
    return Ref(f"{content.flavor}:{slug(offer.name)}", offer.name)


def read_plugin(plugin: object, label: str) -> Pack:
    """Call a plugin's hooks. Each has a manager to itself, since pluggy's errors name no plugin."""
    # The module of a packaged data flavor only holds the plugin.
    if inspect.ismodule(plugin) and isinstance(held := vars(plugin).get("flavor"), DataFlavor):
        plugin = held
    manager = pluggy.PluginManager(GROUP)
    manager.add_hookspecs(hooks)
    with blaming(label, "in its hooks"):
        manager.register(plugin)
        _check_hooks(manager, plugin)
    with blaming(label, "in fortune_flavor"):
        answers = manager.hook.fortune_flavor()
        if len(answers) != 1 or not isinstance(answers[0], Flavor):
            raise BadValueError(f"it must return a Flavor, not {brief(answers[0] if answers else None)}.")
    flavor: Flavor = answers[0]
    content: list[Content] = []
    for name, kind in CONTENT_HOOKS.items():
        with blaming(flavor.id, f"in {name}"):
            content += [qualified(entry, flavor.id) for entry in _call(getattr(manager.hook, name), kind)]
    with blaming(flavor.id, "in its content"):
        seen: set[tuple[str, str]] = set()
        for entry in content:
            check_entry(entry, seen)
    if isinstance(plugin, DataFlavor):
        return Pack(flavor, tuple(content), plugin.data, plugin.origin, plugin.size)
    return Pack(flavor, tuple(content))


def _check_hooks(manager: pluggy.PluginManager, plugin: object) -> None:
    implemented = [caller.name for caller in manager.get_hookcallers(plugin) or ()]
    for name in implemented:
        if name not in HOOKS:
            raise BadValueError(f"{name} is not a hook. {suggestion(name, HOOKS)}")
    for name in dir(plugin):
        near = difflib.get_close_matches(name, HOOKS, n=1, cutoff=0.9)
        if near and name not in implemented and inspect.isroutine(getattr(plugin, name)):
            spelling = "" if name in HOOKS else f", and should be spelt {near[0]}"
            raise BadValueError(f"{name} lacks the @hookimpl decorator{spelling}.")
    if "fortune_flavor" not in implemented:
        raise BadValueError("it has no fortune_flavor hook, which must return its Flavor.")


def _call(hook: pluggy.HookCaller, kind: type[Content]) -> list[Content]:
    answers = hook()
    if len(answers) < len(hook.get_hookimpls()):
        raise BadValueError(f"it must return a list of {kind.__name__}, not None.")
    entries = []
    for answer in answers:
        # A set has no order, and nothing may depend on the hash seed.
        if isinstance(answer, str | dict | set | frozenset) or not isinstance(answer, Iterable):
            raise BadValueError(f"it must return a list of {kind.__name__}, not {brief(answer)}.")
        entries += list(answer)
    for entry in entries:
        if not isinstance(entry, kind):
            raise BadValueError(f"each entry must be of type {kind.__name__}, not {brief(entry)}.")
    return entries


def _has_uses(entry: Content) -> bool:
    if isinstance(entry, HealingMethod):
        return entry.gear is not None
    return bool(entry.uses) if isinstance(entry, Gear) else isinstance(entry, Condition) and entry.on_item


def check_entry(entry: Content, seen: set[tuple[str, str]]) -> None:
    """Refuse an entry that cannot work, or whose id is among those `seen`, which it joins."""
    check_choices(entry)
    check_named_numbers(entry)
    for each in with_variants([entry]):
        key = each.kind, each.id.replace("-", "")
        if key in seen:
            raise BadValueError(f"the {each.kind} id {each.id} is repeated. Give each its own.")
        seen.add(key)
    list(references(entry))
    for kind, invented in entry._invented if isinstance(entry, Archetype) else ():
        brew(kind, invented)
    if any(price.uses for price in parts(entry, Cost)) and not _has_uses(entry):
        raise BadValueError(f"{entry.id} costs uses, but has no item with uses= to pay, so it would be free.")
    check_offers(entry)


def check_offers(entry: Content) -> None:
    offers = [
        (
            effect._channel,
            offer_ref(entry, effect).id if isinstance(effect, Ability | Reaction) else place,
        )
        for place, effect in enumerate(entry.effects)
    ]
    if len(set(offers)) < len(offers):
        raise BadValueError(
            f"{entry.id} has two abilities with one name, or two such reactions. "
            "One with no name= goes by its entry's, so give each its own."
        )
