"""The consequences that ask someone: an optional step, one of several, and a target picked on the way."""

from collections.abc import Iterable

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.consequences import Consequence, in_words, to_consequences, to_switch
from fortune_engine.flavor.formulas import SELF, Amount, Who, to_amount, to_who
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, Voice
from fortune_engine.flavor.limited_use import check_uses, terms_of_use, to_recharge, to_uses
from fortune_engine.flavor.requirements import if_words
from fortune_engine.mechanics.durations import Until
from fortune_engine.mechanics.names import slug, to_id
from fortune_engine.mechanics.price import FREE, Price
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import check_type, instance, several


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

    def _question(self) -> str:
        """Its words for the one who chooses."""
        raise NotImplementedError

    def describe(self) -> str:
        return self._question() if self.aim == SELF else f"{self._does('get')} a choice ({self._question()})"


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
    cost: Price = attrs.field(default=FREE, kw_only=True)
    otherwise: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    recharge: int | Until | None = attrs.field(default=None, kw_only=True, converter=to_recharge)
    uses: Amount = attrs.field(default=1, kw_only=True, converter=to_uses)

    def __attrs_post_init__(self) -> None:
        if self.name is not None:
            to_id(self.name, "An option's name")
        instance(self.cost, Price, "cost=")
        check_uses(self.uses, self.recharge)
        self._check_depth()

    @property
    def _keyed(self) -> "dict[str, May]":
        return {slug(self.name or "yes"): self}

    @property
    def _label(self) -> str:
        """Its words on a button, where the price is shown beside them."""
        return ": ".join(filter(None, [self.name, in_words(self.then) if self.then else None])) or "go ahead"

    def _question(self) -> str:
        named = f' "{self.name}"' if self.name else ""
        deed = f"pay {self.cost}{named and ' for'}{named}" if self.cost else f"choose{named}"
        result = f" {'so ' if self.cost or named else ''}that {in_words(self.then)}" if self.then else ""
        asides = terms_of_use(FREE, self.recharge, self.uses)
        asides += [f"otherwise {in_words(self.otherwise)}"] if self.otherwise else []
        return f"you may {deed}{result}" + (f" ({'; '.join(asides)})" if asides else "")


@attrs.frozen
class Several(Asking):
    times: Amount = attrs.field(default=1, kw_only=True, converter=_times)
    repeat: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    optional: bool = attrs.field(default=False, kw_only=True, converter=to_switch)

    def _how_many(self, verb: str, among: str) -> str:
        begin = f"you {'may ' if self.optional else ''}{verb}"
        if self.times == 1:
            return f"{begin} one of {among}"
        count = self.times if isinstance(self.times, int) else f"as many as {self.times.words()}"
        most = "up to " if self.optional else ""
        return f"{begin} {most}{count} of {among}{', with repeats allowed' if self.repeat else ''}"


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
    """

    options: tuple[May, ...] = attrs.field(converter=_options)

    def __attrs_post_init__(self) -> None:
        if len(self.options) < 2:
            raise BadValueError("OneOf needs at least two options. For a single one, use May.")
        if any(option.otherwise or option.aim != SELF for option in self.options):
            raise BadValueError(
                "An option of OneOf takes no aim= and no otherwise=. Aim what is in its then=."
            )
        if len(self._keyed) < len(self.options) or len({o._label for o in self.options}) < len(self.options):
            raise BadValueError("Two options of OneOf cannot be told apart. Give each its own name=.")
        self._check_depth()

    @property
    def _keyed(self) -> dict[str, May]:
        return {slug(each.name or str(number)): each for number, each in enumerate(self.options, 1)}

    def _question(self) -> str:
        def words(option: May) -> str:
            terms = terms_of_use(option.cost, option.recharge, option.uses)
            terms += [f"only {if_words(option.when, Voice(target=OTHER_PARTY))}"] if option.when else []
            return option._label + (f" ({', '.join(terms)})" if terms else "")

        return f"{self._how_many('choose', 'these')} ({'; or '.join(map(words, self.options))})"


@saved_as("pick")
@attrs.frozen
class Pick(Several):
    """Pick someone, who is the `target` in `then`. Whoever leaves it to the engine gets the first.

    Attributes:
        among: Who can be picked, as a selector.
        then: What happens, before any next pick.
        times: How many are picked, one after another.
        repeat: The same may be picked again.
        optional: They may pick fewer, or nobody.
    """

    among: Who = attrs.field(converter=to_who)
    then: tuple[Consequence, ...] = attrs.field(converter=to_consequences)

    def __attrs_post_init__(self) -> None:
        if not self.then:
            raise BadValueError("Pick needs then=, to say what happens to whoever is picked.")
        self._check_depth()

    def _question(self) -> str:
        among = self.among.tree.crowd(Voice(target=OTHER_PARTY))
        return f"{self._how_many('pick', among)} (with them as the other party, {in_words(self.then)})"
