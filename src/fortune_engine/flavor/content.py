"""The content that a flavor declares."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.boosts import Boost
from fortune_engine.flavor.consequences import Consequence, in_words, to_consequences
from fortune_engine.flavor.costs import NO_COST, Cost, to_cost
from fortune_engine.flavor.effects import Effect, Situational, sentence, to_effects
from fortune_engine.flavor.flight_points import flight_in_words, to_flight_point
from fortune_engine.flavor.formulas import Number, Whether, amount_words, to_amount
from fortune_engine.flavor.formulas.facts import OF_THE_TABLE
from fortune_engine.flavor.homebrew import Entry, Homebrew
from fortune_engine.flavor.reads import tags_read
from fortune_engine.flavor.references import Kind, names, parts, to_ids
from fortune_engine.flavor.requirements import Requirement, to_requirements
from fortune_engine.flavor.stock_modifiers import Forbid
from fortune_engine.flavor.triggers import Trigger
from fortune_engine.mechanics.attributes import (
    ATTRIBUTES,
    MAX_NPC_ATTRIBUTE,
    Attribute,
    optional_attribute,
    to_attribute,
)
from fortune_engine.mechanics.names import Ref, bare, check_id, slug, spoken, to_tags
from fortune_engine.mechanics.validation import brief, flag, note, several, text, whole
from fortune_engine.mechanics.wording import counted, listed, singular

Counters = Mapping[str, int] | Iterable[tuple[str, int]]


def _to_entries(value: Entry | Iterable[Entry]) -> tuple[Entry, ...]:
    given: tuple[object, ...] = several(value)
    return tuple(entry if isinstance(entry, Homebrew) else note(entry, "An id") for entry in given)


def to_counters(value: Counters) -> tuple[tuple[str, int], ...]:
    try:
        pairs = dict(value).items()
    except (TypeError, ValueError):
        raise BadValueError(f"counters must map each counter to a number, not {brief(value)}.") from None
    return tuple((note(name, "A counter"), whole(number, f"The counter {name}")) for name, number in pairs)


def _starting(label: str, held: Iterable[Entry]) -> list[str]:
    words = ", ".join(spoken(each) if isinstance(each, str) else each.name for each in held)
    return [f"{label}: {words}."] if words else []


@attrs.frozen
class Content:
    """What every entry has. In a `Rulebook` the id is qualified, as in `horror:silver-knife`.

    Attributes:
        id: Lower case with hyphens. Saves hold it, so keep it, or list it in the flavor's `renamed`.
        name: What players see.
        description: A line to read aloud.
        effects: What it does for whoever has it.
    """

    kind: ClassVar[Kind]

    id: str
    name: str
    description: str = ""
    effects: tuple[Effect, ...] = attrs.field(default=(), kw_only=True, converter=to_effects)

    def __attrs_post_init__(self) -> None:
        check_id(self.id, f"The id of a {type(self).__name__}")
        text(self.name, f"The name of {self.id}")
        if self.description != "":
            note(self.description, f"The description of {self.id}")
        self._check()

    @property
    def flavor(self) -> str:
        """The id of its flavor, once it is in a `Rulebook`."""
        return self.id.rpartition(":")[0]

    @property
    def _ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def _ids(self) -> tuple[str, ...]:
        """Each id by which an effect can ask for it."""
        return (self.id,)

    @property
    def situations(self) -> tuple[str, ...]:
        """Every situation tag that its effects look for, in order."""
        tags = {tag for effect in self.effects if isinstance(effect, Situational) for tag in effect.situation}
        tags |= {tag for boost in parts(self, Boost) for tag in boost.situation}
        return tuple(sorted(tags | tags_read(self)))

    def describe(self) -> tuple[str, ...]:
        """All that it does in the engine, a sentence at a time."""
        return (*self._facts(), *map(self._said, self.effects))

    def _said(self, effect: Effect) -> str:
        if isinstance(effect, Trigger) and effect._keeps_to(self.kind):
            if isinstance(self, Trait | Gear):
                return str(effect).replace("a trait or an item", "this in play")
            return re.sub(f"(?:an?|the) {self.kind}", f"this {self.kind}", str(effect), count=1)
        return str(effect)

    def _check(self) -> None:
        pass

    def _facts(self) -> list[str]:
        return []


@attrs.frozen
class Trait(Content):
    """An edge or a hindrance.

    Attributes:
        choices: One of these words is chosen with it, as in "Specialist (Quick)". Its effects say `chosen`.
        tags: What kind it is, such as a class, for `Pick` and `Suppress`. They join the `cause` of its steps.
    """

    choices: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    # For the entry of one choice, the id of the trait that gives it.
    base: str | None = attrs.field(default=None, init=False, repr=False)

    def _check(self) -> None:
        if len(self.choices) == 1:
            raise BadValueError(f"{self.id} needs at least two choices, or none.")

    @property
    def _ids(self) -> tuple[str, ...]:
        return (self.id, self.base) if self.base else (self.id,)

    def _facts(self) -> list[str]:
        return [*_starting("Counts as", self.tags), *_starting("Choose one of", self.choices)]


@attrs.frozen
class Edge(Trait):
    """Something that helps a character.

    Attributes:
        requires: The ids of edges without which it cannot be gained, and does nothing.
    """

    kind = "edge"
    requires: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, converter=to_ids, metadata=names("edge")
    )

    def _facts(self) -> list[str]:
        return [*_starting("Requires", self.requires), *super()._facts()]


@attrs.frozen
class Power(Edge):
    """A supernatural edge. An active one holds an `Ability` with an attribute."""


@attrs.frozen
class Hindrance(Trait):
    """Something that hurts a character."""

    kind = "hindrance"


@attrs.frozen
class Gear(Content):
    """An item. A weapon's effects are silent while its owner attacks with something else.

    Attributes:
        rating: Makes it a weapon, which adds this much damage.
        armor: The damage that it soaks, if it is the best piece carried.
        ranged: It can reach a far target.
        area: One attack can hit several targets.
        uses: How often it can be used. Each carried item keeps its own count.
        tags: They join the situation when it is used, as its own id does.
    """

    kind = "gear"

    rating: int | None = attrs.field(default=None, kw_only=True)
    armor: int = attrs.field(default=0, kw_only=True)
    ranged: bool = attrs.field(default=False, kw_only=True)
    area: bool = attrs.field(default=False, kw_only=True)
    uses: int | None = attrs.field(default=None, kw_only=True)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)

    def _check(self) -> None:
        whole(self.armor, f"The armor of {self.id}")
        if self.uses is not None:
            whole(self.uses, f"The uses of {self.id}", 1)
        reaches = [flag(self.ranged, "ranged"), flag(self.area, "area")]
        if self.rating is not None:
            whole(self.rating, f"The rating of {self.id}")
        elif any(reaches):
            raise BadValueError(f"{self.id} is Ranged or Area Effect, so it needs a rating=.")

    @property
    def _tags(self) -> tuple[str, ...]:
        """All that it counts as."""
        rated = self.rating is not None
        kinds = {
            "ranged": self.ranged,
            "area": self.area,
            "melee": rated and not (self.ranged or self.area),
            "weapon": rated and bare(self.id) != "unarmed",
            "armor": self.armor,
        }
        return tuple(dict.fromkeys((bare(self.id), *filter(kinds.get, kinds), *self.tags)))

    def _facts(self) -> list[str]:
        facts = [
            self.rating is not None and f"weapon +{self.rating}",
            self.ranged and "Ranged",
            self.area and "Area Effect",
            self.armor and f"armor {self.armor}",
            self.uses and counted(self.uses, "use"),
            *map(spoken, self.tags),
        ]
        return [sentence(", ".join(map(str, filter(None, facts))))] if any(facts) else []


@attrs.frozen
class Condition(Content):
    """A state that comes and goes.

    Attributes:
        wound: Luck can be burned to ignore it.
        helpless: The bearer cannot act, and their turns are skipped.
        on_item: It goes on an item, not on a character.
        tags: What kind it is, such as "poison", for `Cleanse`.
        disables: The item that it is on is out of use, as if dropped, stowed or broken. It implies `on_item`.
        absent: The bearer is elsewhere: helpless, nobody's target, and in no group that a formula names.
    """

    kind = "condition"

    wound: bool = attrs.field(default=False, kw_only=True)
    helpless: bool = attrs.field(default=False, kw_only=True)
    on_item: bool = attrs.field(default=False, kw_only=True)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    disables: bool = attrs.field(default=False, kw_only=True)
    absent: bool = attrs.field(default=False, kw_only=True)

    def _check(self) -> None:
        if flag(self.absent, "absent"):
            object.__setattr__(self, "helpless", True)
            if (out_of_reach := Forbid(reach="target")) not in self.effects:
                object.__setattr__(self, "effects", (out_of_reach, *self.effects))
        if flag(self.disables, "disables"):
            object.__setattr__(self, "on_item", True)
        personal = [flag(self.wound, "wound"), flag(self.helpless, "helpless")]
        if flag(self.on_item, "on_item") and any(personal):
            raise BadValueError(f"{self.id} goes on an item, so it cannot be a wound or helpless.")

    def _facts(self) -> list[str]:
        facts = {"Goes on an item.": self.on_item, "A wound.": self.wound, "You cannot act.": self.helpless}
        facts["The item is out of use."] = self.disables
        facts["You are out of play."] = self.absent
        return [*(words for words, holds in facts.items() if holds), *_starting("Counts as", self.tags)]


@attrs.frozen
class Counter(Content):
    """A number from 0 to `maximum`. Its effects apply to whoever started with it, or has had it moved."""

    kind = "counter"

    maximum: int = attrs.field(default=10, kw_only=True)

    def _check(self) -> None:
        whole(self.maximum, f"The maximum of {self.id}", 1)

    def _facts(self) -> list[str]:
        return [f"Runs from 0 to {self.maximum}."]


def _restored(value: int | str) -> int | Attribute | Number:
    if isinstance(value, str) and re.fullmatch(r"\s*[A-Za-z]+\s*", value) and slug(value) not in OF_THE_TABLE:
        return to_attribute(value)
    return to_amount(value, "The amount of a healing method")


@attrs.frozen
class HealingMethod(Content):
    """A way to heal, used with `fe.Heal`. It holds no `effects`.

    Attributes:
        attribute: The healer's check. With `None` it simply works.
        amount: Health restored if it works: a number, a formula, or the name of the patient's attribute.
        per_green: More health for each Green.
        gear: An item that the healer must carry. It spends a use, if its uses are limited.
        when: Requirements, where `"self"` is the healer and `"target"` the patient.
        cost: What else the healer pays, win or lose.
        granted: The GM grants it, outside encounters, and the healer need not be able to act.
        tags: Its situation, besides "healing" and its own id.
        then: What else happens if it works.
        otherwise: What happens if the check fails.
    """

    kind = "healing"

    attribute: Attribute | None = attrs.field(default="smart", kw_only=True, converter=optional_attribute)
    amount: int | Attribute | Number = attrs.field(default=0, kw_only=True, converter=_restored)
    per_green: int = attrs.field(default=1, kw_only=True)
    gear: str | None = attrs.field(default=None, kw_only=True, metadata=names("gear"))
    when: tuple[Requirement, ...] = attrs.field(default=(), kw_only=True, converter=to_requirements)
    cost: Cost = attrs.field(default=NO_COST, kw_only=True, converter=to_cost)
    granted: bool = attrs.field(default=False, kw_only=True)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    otherwise: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)

    def _check(self) -> None:
        whole(self.per_green, "per_green")
        flag(self.granted, "granted")
        if self.effects:
            raise BadValueError(f"Nobody holds the healing method {self.id}: use then=, not effects=.")
        if self.attribute is None and self.otherwise:
            raise BadValueError(f"{self.id} has no check to fail, so it cannot have otherwise=.")

    @property
    def _restores(self) -> bool:
        return bool(self.amount or (self.attribute and self.per_green))

    def _facts(self) -> list[str]:
        if isinstance(self.amount, int | Number):
            flat = amount_words(self.amount, "health")
        else:
            flat = f"health equal to {self.amount.title()}"
        amounts = [
            self.amount and flat,
            self.attribute and self.per_green and f"{self.per_green} health per Green",
        ]
        facts = [
            f"A {self.attribute.title()} check." if self.attribute else "No check.",
            self._restores and f"Restores {listed(filter(None, amounts))}.",
            self.tags and f"Counts as: {', '.join(map(spoken, self.tags))}.",
            self.granted and "The GM grants it, outside encounters.",
            self.gear and f"Needs: {spoken(self.gear)}.",
            self.when and f"Only if {listed(requirement.describe() for requirement in self.when)}.",
            self.cost and f"Costs {self.cost}.",
            self.then and f"If it works, {in_words(self.then)}.",
            self.otherwise and f"If it fails, {in_words(self.otherwise)}.",
        ]
        return [str(fact) for fact in facts if fact]


@attrs.frozen
class Archetype(Content):
    gear: tuple[Entry, ...] = attrs.field(
        default=(), kw_only=True, converter=_to_entries, metadata=names("gear")
    )
    counters: tuple[tuple[str, int], ...] = attrs.field(
        default=(), kw_only=True, converter=to_counters, metadata=names("counter")
    )
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)

    @property
    def _invented(self) -> list[tuple[Kind, Homebrew]]:
        lists = (field for field in attrs.fields(type(self)) if "names" in field.metadata)
        held = ((field.metadata["names"], each) for field in lists for each in getattr(self, field.name))
        return [(kind, each) for kind, each in held if isinstance(each, Homebrew)]

    def _facts(self) -> list[str]:
        counters = [f"{number} {singular(spoken(name), number)}" for name, number in self.counters]
        return [
            *_starting("Is", self.tags),
            *_starting("Gear", self.gear),
            *_starting("Starts with", counters),
        ]


@attrs.frozen
class CharacterType(Archetype):
    """What a PC is.

    Attributes:
        gear: The ids of its typical gear. An item may also be invented here, as a `Homebrew`.
        counters: The counters that it starts with: `{"grit": 2}`.
        tags: What such a character is, for `Is`.
    """

    kind = "type"


@attrs.frozen
class Npc(Archetype):
    """A template for `fe.create_npc` and `Summon`. It takes `gear`, `counters` and `tags` as a type does.

    Attributes:
        tough: From 1 to 5, as are `quick` and `smart`.
        max_health: The default is Tough + 3.
        edges: The ids of its edges and powers, or invented ones.
        hindrances: The ids of its hindrances, or invented ones.
        flees_when: A formula for the point at which it flees or yields: `"self.health <= 3"`.
    """

    kind = "npc"

    tough: int = attrs.field(default=1, kw_only=True)
    quick: int = attrs.field(default=1, kw_only=True)
    smart: int = attrs.field(default=1, kw_only=True)
    max_health: int | None = attrs.field(default=None, kw_only=True)
    edges: tuple[Entry, ...] = attrs.field(
        default=(), kw_only=True, converter=_to_entries, metadata=names("edge")
    )
    hindrances: tuple[Entry, ...] = attrs.field(
        default=(), kw_only=True, converter=_to_entries, metadata=names("hindrance")
    )
    flees_when: Whether | None = attrs.field(default=None, kw_only=True, converter=to_flight_point)

    def _check(self) -> None:
        for attribute in ATTRIBUTES:
            whole(getattr(self, attribute), f"The {attribute.title()} of {self.id}", 1, MAX_NPC_ATTRIBUTE)
        if self.max_health is not None:
            whole(self.max_health, f"The max_health of {self.id}", 1)

    def _facts(self) -> list[str]:
        numbers = [f"{attribute.title()} {getattr(self, attribute)}" for attribute in ATTRIBUTES]
        numbers += [f"health {self.max_health}"] if self.max_health else []
        traits = [*_starting("Edges", self.edges), *_starting("Hindrances", self.hindrances)]
        flight = [flight_in_words(self.flees_when)] if self.flees_when else []
        return [sentence(", ".join(numbers)), *traits, *super()._facts(), *flight]
