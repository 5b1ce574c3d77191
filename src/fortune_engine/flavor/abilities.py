"""Abilities: effects that give a move, or a pending option, of their own."""

from collections.abc import Iterable
from typing import Literal, get_args

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.action_consequences import CancelAction, MakeAttack, TakeHit
from fortune_engine.flavor.channels import BEFORE_THE_DRAW, Channel, Cue
from fortune_engine.flavor.consequences import CallCheck, Consequence, in_words, to_consequences
from fortune_engine.flavor.effects import Effect, Situational, sentence
from fortune_engine.flavor.references import parts
from fortune_engine.mechanics.attributes import Attribute, optional_attribute
from fortune_engine.mechanics.cards import CARD_NAMES, to_card
from fortune_engine.mechanics.durations import (
    WITHIN_AN_ACTION,
    Until,
    check_uses,
    recharge_in_words,
    to_recharge,
)
from fortune_engine.mechanics.names import one_of, spoken, to_id, to_tags
from fortune_engine.mechanics.price import Price
from fortune_engine.mechanics.validation import flag, instance, whole
from fortune_engine.mechanics.wording import counted, listed

Target = Literal["nobody", "anyone", "ally", "foe"]
Side = Literal["self", "ally", "foe", "anyone"]
TARGETS: tuple[Target, ...] = get_args(Target)


def _check_offer(offer: "Ability | Reaction") -> None:
    if offer.name is not None:
        to_id(offer.name, "An ability's name")
    if offer.cost is not None:
        instance(offer.cost, Price, "cost=")
    check_uses(offer.uses, offer.recharge)


def _aims_at_a_target(consequences: tuple[Consequence, ...]) -> bool:
    """Within a `Summon`, the target is the newcomer."""
    return any(
        each.aim == "target"
        or (isinstance(each, CallCheck) and _aims_at_a_target(each.success + each.failure))
        for each in consequences
    )


def _check_answers(consequences: object, cue: Cue | None) -> None:
    """Refuse a consequence that answers a hit or an ability, where there will be none."""
    if any(parts(consequences, TakeHit)) and cue != "hit":
        raise BadValueError('TakeHit works only in a Reaction with to="hit".')
    if any(parts(consequences, CancelAction)) and cue not in (*BEFORE_THE_DRAW, "hit"):
        raise BadValueError(
            'CancelAction works only in a Reaction with to="ability", to="attack" or to="hit".'
        )


def _title(offer: "Ability | Reaction", kind: str) -> str:
    name = f'{kind} "{offer.name}"' if offer.name else kind
    terms = [f"costs {offer.cost}"] if offer.cost else []
    terms += [] if offer.recharge is None else [recharge_in_words(offer.recharge, offer.uses)]
    return f"{name} ({'; '.join(terms)})" if terms else name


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
        takes_turn: False lets the user act again. Such an ability must cost something, or recharge.
        recharge: Once used, it is spent for this many of the user's turns, or until a time such as `"rest"`.
            With 0, it is back on their next turn.
        uses: How often it works before it must recharge.
        max_targets: The most targets that an `area` can take.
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
    recharge: int | Until | None = attrs.field(default=None, kw_only=True, converter=to_recharge)
    uses: int = attrs.field(default=1, kw_only=True)
    max_targets: int | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        _check_offer(self)
        for name in ("ranged", "area", "takes_turn"):
            flag(getattr(self, name), name)
        aimed = _aims_at_a_target((*self.then, *self.otherwise))
        default = "anyone" if aimed or self.rating is not None else "nobody"
        object.__setattr__(self, "target", one_of(self.target or default, TARGETS, "kind of target"))
        if self.rating is not None:
            whole(self.rating, "A rating")
            if self.target == "nobody":
                raise BadValueError("An ability with a rating is an attack, so it needs a target.")
        _check_answers((self.then, self.otherwise), None)
        if self.max_targets is not None and whole(self.max_targets, "max_targets", 1) and not self.area:
            raise BadValueError("An ability with max_targets= needs area=True.")
        if self.attribute is None and (self.rating is not None or self.otherwise):
            raise BadValueError("An ability with rating= or otherwise= needs an attribute= to check.")
        if not self.takes_turn and not self.cost and self.recharge in (None, *WITHIN_AN_ACTION):
            raise BadValueError(
                "An ability that takes no turn needs a cost= or a recharge= of a turn or longer, "
                "or it could be used for ever."
            )

    @property
    def _channel(self) -> Channel:
        return "ability"

    def describe(self) -> str:
        kind = "attack" if self.rating is not None else "check"
        how = [f"a {self.attribute.title()} {kind}" if self.attribute else "no check"]
        if self.rating is not None:
            how.append(f"rating +{self.rating}")
        if self.tags:
            how.append(f"counts as {listed(map(spoken, self.tags))}")
        if self.target != "nobody":
            whom = {"anyone": "target", "ally": "ally", "foe": "foe"}[str(self.target)]
            how.append(
                f"{'each chosen' if self.area else 'one'} {whom}{' near or far' if self.ranged else ''}"
            )
        if self.max_targets:
            how.append(f"at most {self.max_targets}")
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


_SUBJECTS = {"self": "you", "ally": "an ally", "foe": "a foe", "anyone": "anyone"}
# What the subject does at each cue, as "you" and as anyone else.
_CUES: dict[Cue, tuple[str, str]] = {
    "ability": ("use an ability", "uses an ability"),
    "attack": ("attack", "attacks"),
    "hit": ("are about to be hit", "is about to be hit"),
    "hurt": ("are hurt by a hit", "is hurt by a hit"),
    "miss": ("are missed by an attack", "is missed by an attack"),
}


@attrs.frozen
class Reaction(Situational):
    """A pending option of its own, taken with `fe.React`, at most once for each check or hit.

    One with `to` answers someone else's action (X3). One with `soak` is offered when damage waits for you.
    Any other is offered when you have drawn, and its requirements see the present hand.

    Attributes:
        name: What players call it. The default is the name of the content that holds it.
        cost: The default is one use on an item with limited uses, or else free.
        redraw: Shuffle and redraw.
        greens: Add bonus Greens, after which the cards stand.
        soak: Take this much off the waiting damage.
        then: What else happens, straight away.
        card: A held card, which replaces the lowest of the hand. That hand earns no fortune (X5).
        to: What it answers: an `"ability"` or an `"attack"` before its draw, a `"hit"` before armor, a hit
            that has `"hurt"`, or a `"miss"`. A character makes one such reaction to an action.
        whose: Who must be acting, or else be hit or missed: `"self"`, an `"ally"`, a `"foe"` or
            `"anyone"`. The default is a foe who acts, an ally if you take the hit, and otherwise you.
        automatic: It happens unasked, whenever it can, as when a vehicle takes its passengers' hits.
        recharge: As for an `Ability`, and so is `uses`.
    """

    name: str | None = None
    cost: Price | None = attrs.field(default=None, kw_only=True)
    redraw: bool = attrs.field(default=False, kw_only=True)
    greens: int = attrs.field(default=0, kw_only=True)
    soak: int = attrs.field(default=0, kw_only=True)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    card: int | None = attrs.field(default=None, kw_only=True)
    to: Cue | None = attrs.field(default=None, kw_only=True)
    whose: Side | None = attrs.field(default=None, kw_only=True)
    automatic: bool = attrs.field(default=False, kw_only=True)
    recharge: int | Until | None = attrs.field(default=None, kw_only=True, converter=to_recharge)
    uses: int = attrs.field(default=1, kw_only=True)

    def __attrs_post_init__(self) -> None:
        _check_offer(self)
        chosen: Iterable[object] = (
            flag(self.redraw, "redraw"),
            whole(self.greens, "greens"),
            whole(self.soak, "soak"),
            self.card is not None and to_card(self.card),
            self.to,
        )
        if sum(map(bool, chosen)) > 1:
            raise BadValueError(
                "A reaction does one of redraw=, greens= and soak=, or card= or to=, not several."
            )
        if self.to is not None:
            self._check_cue(one_of(self.to, tuple(_CUES), "thing to react to"))
        elif self.whose is not None or flag(self.automatic, "automatic"):
            raise BadValueError(
                "whose= and automatic= are for a reaction to someone else's action. Give to=."
            )
        _check_answers(self.then, self.to)

    def _check_cue(self, cue: Cue) -> None:
        shields = any(each.aim == "self" for each in parts(self.then, TakeHit))
        usual = "foe" if cue in BEFORE_THE_DRAW else "ally" if shields else "self"
        object.__setattr__(self, "to", cue)
        object.__setattr__(self, "whose", one_of(self.whose or usual, get_args(Side), "whose"))
        flag(self.automatic, "automatic")
        if not self.then:
            raise BadValueError("A reaction with to= needs then=, to say what it does.")
        attacks = any(isinstance(each, MakeAttack) and each.aim == "target" for each in self.then)
        if cue in BEFORE_THE_DRAW and self.whose == "self":
            raise BadValueError(
                'Nobody reacts to their own ability or attack. Use its then=, or "check-over".'
            )
        if attacks and self.whose == ("foe" if cue in BEFORE_THE_DRAW else "ally"):
            raise BadValueError(
                'The target here is whom the action is aimed at. Give MakeAttack aim="actor".'
            )

    @property
    def _channel(self) -> Channel:
        return "response" if self.to else "reaction"

    def _does(self) -> str:
        words = [
            self.redraw and "redraw",
            self.greens and f"add {counted(self.greens, 'Green')}",
            self.soak and f"soak {self.soak} damage",
            self.card and f"replace your lowest card with a {CARD_NAMES[self.card]}",
            self.then and in_words(self.then),
        ]
        return listed(filter(None, words)) or "nothing happens"

    def _heading(self) -> str:
        moment = "when hit" if self.soak else "after you draw"
        if self.to:
            moment = f"when {_SUBJECTS[str(self.whose)]} {_CUES[self.to][self.whose != 'self']}"
        return f"{_title(self, 'automatic reaction' if self.automatic else 'option')} {moment}"

    def describe(self) -> str:
        return f"{self._heading()}: {self._does()}"

    def __str__(self) -> str:
        if self.to:
            return sentence(f"{', '.join([self._heading(), *self._clauses()])}: {self._does()}")
        return super().__str__()
