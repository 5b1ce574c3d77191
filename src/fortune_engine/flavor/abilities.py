"""Abilities: effects that give a move, or a pending option, of their own."""

from collections.abc import Iterable
from typing import Literal, get_args

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.consequences import Consequence, in_words, to_consequences
from fortune_engine.flavor.effects import Effect, Situational, sentence
from fortune_engine.flavor.references import parts
from fortune_engine.mechanics.attributes import Attribute, optional_attribute
from fortune_engine.mechanics.names import one_of, to_id, to_tags
from fortune_engine.mechanics.price import Price
from fortune_engine.mechanics.validation import flag, instance, whole
from fortune_engine.mechanics.wording import counted, listed

Target = Literal["nobody", "anyone", "ally", "foe"]
TARGETS: tuple[Target, ...] = get_args(Target)


def _check_offer(offer: "Ability | Reaction") -> None:
    if offer.name is not None:
        to_id(offer.name, "An ability's name")
    if offer.cost is not None:
        instance(offer.cost, Price, "cost=")


def _title(offer: "Ability | Reaction", kind: str) -> str:
    name = f'{kind} "{offer.name}"' if offer.name else kind
    return f"{name} (costs {offer.cost})" if offer.cost else name


@attrs.frozen
class Ability(Effect):
    """A move of its own, made with `fe.Use`. It takes the turn, unless it says otherwise.

    Attributes:
        name: What players call it. The default is the name of the content that holds it.
        attribute: The check to make. Without one it simply works.
        rating: Makes it an attack, which needs an attribute.
        target: Whom it can aim at. The default is `"anyone"` if it attacks or if a consequence is aimed
            at the target, and otherwise `"nobody"`.
        ranged: It can reach a far target.
        area: It can take several targets.
        tags: Its situation, besides "ability" and its own id.
        cost: Paid first, win or lose. The default is one use on an item with limited uses, or else free.
        then: What happens if it works.
        otherwise: What happens if its check fails.
        takes_turn: False lets the user act again. Such an ability must cost something.
    """

    name: str | None = None
    attribute: Attribute | None = attrs.field(default=None, kw_only=True, converter=optional_attribute)
    rating: int | None = attrs.field(default=None, kw_only=True)
    target: Target | None = attrs.field(default=None, kw_only=True)
    ranged: bool = attrs.field(default=False, kw_only=True)
    area: bool = attrs.field(default=False, kw_only=True)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    cost: Price | None = attrs.field(default=None, kw_only=True)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    otherwise: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    takes_turn: bool = attrs.field(default=True, kw_only=True)

    def __attrs_post_init__(self) -> None:
        _check_offer(self)
        for name in ("ranged", "area", "takes_turn"):
            flag(getattr(self, name), name)
        aimed = any(part.aim == "target" for part in parts((self.then, self.otherwise), Consequence))
        default = "anyone" if aimed or self.rating is not None else "nobody"
        object.__setattr__(self, "target", one_of(self.target or default, TARGETS, "kind of target"))
        if self.rating is not None:
            whole(self.rating, "A rating")
            if self.target == "nobody":
                raise BadValueError("An ability with a rating is an attack, so it needs a target.")
        if self.attribute is None and (self.rating is not None or self.otherwise):
            raise BadValueError("An ability with rating= or otherwise= needs an attribute= to check.")
        if not self.takes_turn and not self.cost:
            raise BadValueError(
                "An ability that takes no turn needs a cost=, or it could be used without end."
            )

    @property
    def _channel(self) -> Channel:
        return "ability"

    def describe(self) -> str:
        kind = "attack" if self.rating is not None else "check"
        how = [f"a {self.attribute.title()} {kind}" if self.attribute else "no check"]
        if self.rating is not None:
            how.append(f"rating +{self.rating}")
        if self.target != "nobody":
            whom = {"anyone": "target", "ally": "ally", "foe": "foe"}[str(self.target)]
            how.append(
                f"{'each chosen' if self.area else 'one'} {whom}{' near or far' if self.ranged else ''}"
            )
        if not self.takes_turn:
            how.append("takes no turn")
        words = [", ".join(how + [f"only {clause}" for clause in self._clauses()])]
        if self.then:
            words.append(f"{'on a success' if self.attribute else 'then'} {in_words(self.then)}")
        if self.otherwise:
            words.append(f"on a failure {in_words(self.otherwise)}")
        return f"{_title(self, 'move')}: {'; '.join(words)}"

    def __str__(self) -> str:
        return sentence(self.describe())


@attrs.frozen
class Reaction(Situational):
    """A pending option of its own, taken with `fe.React`, at most once for each check or hit.

    One with `soak` is offered when damage waits for you. Any other is offered when you have drawn, and
    its requirements see the present hand.

    Attributes:
        name: What players call it. The default is the name of the content that holds it.
        cost: The default is one use on an item with limited uses, or else free.
        redraw: Shuffle and redraw.
        greens: Add bonus Greens, after which the cards stand.
        soak: Take this much off the waiting damage.
        then: What else happens, straight away.
    """

    name: str | None = None
    cost: Price | None = attrs.field(default=None, kw_only=True)
    redraw: bool = attrs.field(default=False, kw_only=True)
    greens: int = attrs.field(default=0, kw_only=True)
    soak: int = attrs.field(default=0, kw_only=True)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)

    def __attrs_post_init__(self) -> None:
        _check_offer(self)
        chosen: Iterable[int] = (
            flag(self.redraw, "redraw"),
            whole(self.greens, "greens"),
            whole(self.soak, "soak"),
        )
        if sum(map(bool, chosen)) > 1:
            raise BadValueError("A reaction does one of redraw=, greens= and soak=, not several.")

    @property
    def _channel(self) -> Channel:
        return "reaction"

    def _does(self) -> str:
        words = [
            self.redraw and "redraw",
            self.greens and f"add {counted(self.greens, 'Green')}",
            self.soak and f"soak {self.soak} damage",
            self.then and in_words(self.then),
        ]
        return listed(filter(None, words)) or "nothing happens"

    def describe(self) -> str:
        return f"{_title(self, 'option')} {'when hit' if self.soak else 'after you draw'}: {self._does()}"
