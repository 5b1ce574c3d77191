"""The consequences that ask someone: an optional step, one of several, and a pick of anything."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, Self, get_args

import attrs

from fortune_engine.errors import BadValueError, LimitError
from fortune_engine.flavor.action_consequences import MakeAttack
from fortune_engine.flavor.consequences import Consequence, in_words, to_consequences, to_switch
from fortune_engine.flavor.costs import NO_COST, Cost, to_cost
from fortune_engine.flavor.effects import someone
from fortune_engine.flavor.formulas import SELF, Amount, Formula, Who, to_amount, to_who, tree_of
from fortune_engine.flavor.formulas.facts import PICKED
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, THE_TARGET, Voice
from fortune_engine.flavor.limited_use import check_uses, terms_of_use, to_recharge, to_uses
from fortune_engine.flavor.references import PICKED_CONDITION, parts
from fortune_engine.flavor.requirements import Holds, Requirement, if_words, to_formulas
from fortune_engine.flavor.rewording import remade, reworded, tidied, with_chosen
from fortune_engine.flavor.sheet_consequences import BEST_ITEM, Gain
from fortune_engine.mechanics.durations import Until
from fortune_engine.mechanics.limits import MAX_LIST
from fortune_engine.mechanics.names import one_of, slug, spoken, to_id, to_tags
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import check_type, several
from fortune_engine.mechanics.wording import listed


def _times(value: int | str) -> Amount:
    return to_amount(value, "times", 1)


@attrs.frozen
class Asking(Consequence):
    """Whoever it is aimed at chooses, and is `self` in what follows."""

    _nests = True

    @property
    def _keyed(self) -> "dict[str, May]":
        """Its options, by what `Choose` calls them."""
        return {}

    @property
    def _samples(self) -> Iterable[str]:
        """The answers that are worth trying before the table is seen."""
        return self._keyed

    def _formulas(self) -> Iterable[Formula]:
        own = (getattr(self, key, None) for key in ("cost", "only"))
        return *super()._formulas(), *parts(tuple(own), Formula)

    def _question(self) -> str:
        """Its words for the one who chooses."""
        raise NotImplementedError

    def describe(self) -> str:
        return (
            self._question()
            if self.aim == SELF
            else f"{self._does('get')} a choice (as it is put to them: {self._question()})"
        )


@saved_as("may")
@attrs.frozen
class May(Asking):
    """An optional step. It is offered only if it can be paid for, and could change something.

    Attributes:
        then: What happens if they take it.
        name: What players call it.
        cost: What they pay.
        otherwise: What happens if they do not take it, or cannot.
        recharge: As for an `Ability`, and so is `uses`. Only taking it spends it.
    """

    then: tuple[Consequence, ...] = attrs.field(default=(), converter=to_consequences)
    name: str | None = attrs.field(default=None, kw_only=True)
    cost: Cost = attrs.field(default=NO_COST, kw_only=True, converter=to_cost)
    otherwise: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    recharge: int | Until | None = attrs.field(default=None, kw_only=True, converter=to_recharge)
    uses: Amount = attrs.field(default=1, kw_only=True, converter=to_uses)

    def __attrs_post_init__(self) -> None:
        if self.name is not None:
            to_id(self.name, "An option's name")
        check_uses(self.uses, self.recharge)
        self._check_depth()

    @property
    def _keyed(self) -> "dict[str, May]":
        return {slug(self.name or "yes"): self}

    @cached_property
    def _label(self) -> str:
        """Its words on a button, where the price is shown beside them."""
        return ": ".join(filter(None, [self.name, in_words(self.then) if self.then else None])) or "go ahead"

    def _question(self) -> str:
        named = f' "{self.name}"' if self.name else ""
        deed = f"pay {self.cost}{named and ' for'}{named}" if self.cost else f"choose{named}"
        if self.cost.raises or self.cost.condition or self.cost.ends:
            deed = f"choose{named}, at the cost of {self.cost},"
        result = f" {'so ' if self.cost or named else ''}that {in_words(self.then)}" if self.then else ""
        asides = terms_of_use(None, self.recharge, self.uses)
        asides += [f"otherwise {in_words(self.otherwise)}"] if self.otherwise else []
        return f"you may {deed}{result}" + (f" ({'; '.join(asides)})" if asides else "")


@attrs.frozen
class Several(Asking):
    times: Amount = attrs.field(default=1, kw_only=True, converter=_times)
    repeat: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    optional: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    random: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    together: bool = attrs.field(default=False, kw_only=True, converter=to_switch)

    def _check_way(self) -> None:
        if self.random and (self.optional or any(self._costs())):
            raise BadValueError('What is random is not optional, and has no cost. Put it within a "may".')
        self._check_depth()

    def _costs(self) -> list[Cost]:
        return [option.cost for option in self._keyed.values()]

    def _how_many(self, verb: str, among: str) -> str:
        begin = "chance picks" if self.random else f"you {'may ' if self.optional else ''}{verb}"
        if self.times == 1:
            return f"{begin} one of {among}".replace("one of the numbers", "a number")
        most, repeats = "up to " if self.optional else "", ", with repeats allowed" if self.repeat else ""
        repeats += ", all before any takes effect" * self.together
        if isinstance(self.times, int):
            return f"{begin} {most}{self.times} of {among}{repeats}"
        return f"{begin} {most}as many of {among} as {self.times.words()}{repeats}"


def _options(value: May | Iterable[May]) -> tuple[May, ...]:
    given: tuple[May, ...] = several(value)
    for option in given:
        check_type(option, May, "Each entry of options=")
    return given


@saved_as("one-of")
@attrs.frozen
class OneOf(Several):
    """One of several options. Whoever leaves it to the engine gets the first that is free.

    Attributes:
        options: Each is a `May`, with its own `name`, `cost`, `when` and `then`.
        times: How many are chosen, one after another.
        repeat: The same may be chosen again.
        optional: They may choose fewer, or none.
        random: Chance chooses, and each option whose `when` holds is as likely.
        together: All are chosen before any takes effect.
        choices: With `then`, short for an option for each of these words, for which its steps say `chosen`.
        then: The steps for any of the `choices`.
    """

    options: tuple[May, ...] = attrs.field(default=(), converter=_options)
    choices: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)

    def _spell_out(self) -> None:
        if not (self.choices and self.then):
            raise BadValueError("choices= and then= go together. Steps for one option go in its own then=.")
        if len(self.choices) * sum(1 for _ in parts(self.then, Consequence)) > MAX_LIST:
            raise LimitError(f"Its choices come to more than the limit of {MAX_LIST:,} steps.")
        made = (May(tidied("then", with_chosen(self.then, w)), name=spoken(w).title()) for w in self.choices)
        for name, value in {"options": (*self.options, *made), "choices": (), "then": ()}.items():
            object.__setattr__(self, name, value)

    def __attrs_post_init__(self) -> None:
        if self.choices or self.then:
            self._spell_out()
        if not self.options or (len(self.options) < 2 and not self.repeat):
            raise BadValueError(
                'It needs at least two options, or one with repeat = true. A single offer is a "may".'
            )
        if any(option.otherwise or option.aim != SELF for option in self.options):
            raise BadValueError("An option takes no aim= and no otherwise=. Aim what is in its then=.")
        if len(self._keyed) < len(self.options) or len({o._label for o in self.options}) < len(self.options):
            raise BadValueError("Two options cannot be told apart. Give each its own name=.")
        self._check_way()

    @cached_property
    def _keyed(self) -> dict[str, May]:
        return {slug(each.name or str(number)): each for number, each in enumerate(self.options, 1)}

    def _question(self) -> str:
        def words(option: May) -> str:
            terms = terms_of_use(option.cost, option.recharge, option.uses)
            terms += [f"only {if_words(option.when, Voice(target=OTHER_PARTY))}"] if option.when else []
            return option._label + (f" ({', '.join(terms)})" if terms else "")

        return f"{self._how_many('choose', 'these')} ({'; or '.join(map(words, self.options))})"


Pickable = Literal[
    "character", "item", "condition", "ability", "edge", "number", "any-edge", "any-gear", "any-npc"
]
_PICKABLE: tuple[Pickable, ...] = get_args(Pickable)
_NUMBERS_SAMPLED = 3


def _copying(step: object) -> object:
    """To gain the item that is picked is to get another of its kind."""
    return (
        attrs.evolve(step, gear=PICKED_CONDITION) if isinstance(step, Gain) and step.gear == PICKED else step
    )


def _pickable(value: Pickable) -> Pickable:
    return one_of(value, _PICKABLE, "thing to pick")


def _bound(value: int | str) -> Amount:
    return to_amount(value, "The least and the most")


def _most(value: int | str | None) -> Amount | None:
    return None if value is None else _bound(value)


@saved_as("pick")
@attrs.frozen
class Pick(Several):
    """Pick someone, an item, a condition, an ability or a number. Left to the engine, it is the first.

    In `then`, someone who is picked is the `target`, and so is whoever else has what is picked. An item is
    "the item". Anything else is `picked`.

    Attributes:
        among: Who can be picked, or whose items or conditions, as a selector.
        then: What happens, before any next pick.
        what: What is picked. Those that start with "any-" are the rulebook's, whoever has them.
        tags: An item, a condition or an ability must have one of these as its id or a tag.
        only: A test that what is picked must pass. It sees what `then` does.
        least: The lowest number.
        most: The highest number. To give it is to pick a number.
        cost: What each pick costs. Its formulas see what is picked.
        times: How many are picked, one after another.
        repeat: The same may be picked again.
        optional: They may pick fewer, or nothing.
        random: Chance picks, and each is as likely.
        together: All are picked before any takes effect.
        every: Nobody is asked, and `then` happens for each in turn.
    """

    among: Who = attrs.field(default=SELF, converter=to_who)
    then: tuple[Consequence, ...] = attrs.field(default=(), converter=to_consequences)
    what: Pickable = attrs.field(default="character", kw_only=True, converter=_pickable)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    only: tuple[Holds, ...] = attrs.field(
        default=(), kw_only=True, converter=to_formulas, metadata={"typed_as": tuple[Requirement, ...]}
    )
    least: Amount = attrs.field(default=1, kw_only=True, converter=_bound)
    most: Amount | None = attrs.field(default=None, kw_only=True, converter=_most)
    cost: Cost = attrs.field(default=NO_COST, kw_only=True, converter=to_cost)
    every: bool = attrs.field(default=False, kw_only=True, converter=to_switch)

    def __attrs_post_init__(self) -> None:
        if self.most is not None and self.what == "character":
            object.__setattr__(self, "what", "number")
        number, held = self.what == "number", self.what in ("item", "condition", "ability", "edge")
        listed_only = self.what.startswith("any-")
        faults = {
            "A pick needs then=, to say what happens to whoever or whatever is picked.": not self.then,
            'A pick of someone needs among=, such as "foes", and "self" alone leaves nothing to pick. '
            "For something of your own, give what=, and for a number, most=.": self.what == "character"
            and self.among == SELF,
            "A pick of a number needs most=, and takes no among=.": number
            and (self.most is None or self.among != SELF),
            "least= and most= are for a pick of a number.": not number
            and (self.least, self.most) != (1, None),
            "tags= is for an item, a condition or an ability. For anything else, use only=.": self.tags
            and not (held or listed_only),
            "A pick from the rulebook takes no among=.": listed_only and self.among != SELF,
            "With every = true nobody is asked, so it takes no cost, times, optional or random.": self.every
            and (self.cost or self.times != 1 or self.optional or self.random),
        }
        for fault in (fault for fault, found in faults.items() if found):
            raise BadValueError(fault)
        if held or listed_only:
            object.__setattr__(self, "then", self._meaning_what_is_picked())
        self._check_way()

    def _meaning_what_is_picked(self) -> tuple[Consequence, ...]:
        if self.what == "item":
            return tuple(reworded(remade(self.then, _copying), ("gear", "weapon"), PICKED, None))
        return tuple(reworded(self.then, (self._key,), PICKED, PICKED_CONDITION))

    @property
    def _key(self) -> str:
        """The key by which a step names what is picked."""
        return {"item": "gear", "ability": "condition"}.get(self.what, self.what.removeprefix("any-"))

    def _given(self, numbers: Mapping[str, Any]) -> Self | None:
        """Its numbers are worked out as it is asked."""
        return super()._given({})

    def _costs(self) -> list[Cost]:
        return [self.cost]

    @cached_property
    def _option(self) -> May:
        """What is taken, whatever is picked."""
        return May(self.then, cost=self.cost, when=self.only)

    @property
    def _gives(self) -> str | None:
        return PICKED if self.what == "number" else None

    @property
    def _samples(self) -> Iterable[str]:
        least = max(0, tree_of(self.least).span[0])
        return map(str, range(least, least + _NUMBERS_SAMPLED)) if self.what == "number" else ()

    @property
    def _results(self) -> str:
        words = in_words(self.then).replace(f"involves {PICKED}", f"involves that {self.what}")
        words = re.sub(
            f'(the \\w+ )?"{PICKED_CONDITION}"', "one like it" if self.what == "item" else "it", words
        )
        if self.what == "item" and any(parts(self.then, MakeAttack)):
            words += ", using that item"
        return words.replace(BEST_ITEM, "the item") if self.what == "item" else words

    def _stock(self) -> str:
        """What there is to pick from, in words."""
        voice = Voice(target=OTHER_PARTY)
        crowd = self.among.tree.crowd(voice)
        if self.what == "character":
            return crowd
        if self.what == "number":
            least, most = (tree_of(end or 0).words(voice) for end in (self.least, self.most))
            return f"the numbers from {least} to {most}"
        plurals = {"ability": "abilities", "any-edge": "edges", "any-gear": "items", "any-npc": "NPCs"}
        things = f"{listed(map(spoken, self.tags), 'or')} {plurals.get(self.what, f'{self.what}s')}".strip()
        things = things.replace("weapon items", "weapons")
        if self.what.startswith("any-"):
            return f"the game's {things}"
        return f"your {things}" if self.among == SELF else f"the {things} of {crowd}"

    def _question(self) -> str:
        head = f"for each of {self._stock()}" if self.every else self._how_many("pick", self._stock())
        plain = self.among in ("foes", "everyone") and self.what == "character" and len(self.then) == 1
        terms = [f"only {if_words(self.only, Voice(target=OTHER_PARTY))}"] if self.only else []
        terms += terms_of_use(self.cost, None, 1)
        if plain and head.startswith("you pick one") and not terms and self._results.endswith(OTHER_PARTY):
            whom = f"{someone(self.among).whom} of your choice"
            return self._naming(self._results.removesuffix(OTHER_PARTY)) + whom
        if self.what == "character" and self.among.single and self.repeat and not self.optional:
            times = tree_of(self.times).words(Voice())
            head = f"{times} times" if isinstance(self.times, int) else f"as many times as {times}"
            head += f", you pick {self._stock()}"
        words = "; ".join([*terms, self._results])
        return f"{head} ({self._naming(words)})"

    def _naming(self, words: str) -> str:
        """Within a pick, the other party is someone else than outside it."""
        name = "the one picked" if self.what == "character" else "its holder"
        return words if self.among == SELF else words.replace(OTHER_PARTY, name).replace(THE_TARGET, name)
