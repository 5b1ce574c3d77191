"""Abilities: effects that give a move, or a pending option, of their own."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, get_args

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor import reaction_steps as steps
from fortune_engine.flavor.action_consequences import MakeAttack
from fortune_engine.flavor.channels import BEFORE_THE_DRAW, OF_THE_ACTOR, Channel, Cue
from fortune_engine.flavor.choices import Pick
from fortune_engine.flavor.consequences import (
    Consequence,
    Summon,
    in_words,
    to_change,
    to_consequences,
    to_switch,
)
from fortune_engine.flavor.costs import Cost, optional_cost
from fortune_engine.flavor.effects import Effect, Situational, sentence, someone
from fortune_engine.flavor.formulas import (
    SELF,
    Amount,
    Formula,
    Read,
    Which,
    Who,
    amount_words,
    check_words,
    to_amount,
    to_which,
    tree_of,
)
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, THE_TARGET, Voice
from fortune_engine.flavor.limited_use import check_uses, terms_of_use, to_recharge, to_uses
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.requirements import Holds
from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.durations import WITHIN_AN_ACTION, Until
from fortune_engine.mechanics.names import one_of, spoken, to_id, to_tags
from fortune_engine.mechanics.validation import flag, several
from fortune_engine.mechanics.wording import listed

Target = Literal["nobody", "anyone", "ally", "foe"]
TARGETS: tuple[Target, ...] = get_args(Target)


def _check_offer(offer: "Ability | Reaction") -> None:
    if offer.name is not None:
        to_id(offer.name, "An ability's name")
    check_uses(offer.uses, offer.recharge, offer.per_target, offer.shared)


def _has_its_own_target(step: Consequence) -> bool:
    return isinstance(step, Summon) or (isinstance(step, Pick) and step.among != SELF)


def _aims_at_a_target(consequences: Iterable[Consequence]) -> bool:
    """Within a `Summon` the target is the newcomer, and within a `Pick` whoever is picked."""
    return any(
        Read("target") in each._asks or (not _has_its_own_target(each) and _aims_at_a_target(each._inner))
        for each in consequences
    )


def _attribute(value: str | None) -> Attribute | Which | None:
    return None if value is None else to_which(value)


def _rating(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "A rating")


def _max_targets(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "max_targets", 1)


def _title(offer: "Ability | Reaction", kind: str) -> str:
    name = f'{kind} "{offer.name}"' if offer.name else kind
    terms = terms_of_use(offer.cost, offer.recharge, offer.uses, offer.per_target, offer.shared)
    return f"{name} ({'; '.join(terms)})" if terms else name


@attrs.frozen
class Ability(Effect):
    """A move of its own, made with `fe.Use`. It takes the turn, unless it says otherwise.

    Attributes:
        name: What players call it. The default is the name of the content that holds it.
        attribute: The check to make. Without one it simply works.
        rating: Makes it an attack, which needs an attribute.
        target: Whom it can aim at. The default is `"anyone"` if it attacks or if a formula speaks
            of the target, and otherwise `"nobody"`.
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
        per_target: It recharges for each target apart.
        shared: All on a side who have it share its uses.
        max_targets: The most targets that an `area` can take.
    """

    name: str | None = None
    attribute: Attribute | Which | None = attrs.field(default=None, kw_only=True, converter=_attribute)
    rating: Amount | None = attrs.field(default=None, kw_only=True, converter=_rating)
    target: Target | None = attrs.field(default=None, kw_only=True)
    ranged: bool = attrs.field(default=False, kw_only=True)
    area: bool = attrs.field(default=False, kw_only=True)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    cost: Cost | None = attrs.field(default=None, kw_only=True, converter=optional_cost)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    otherwise: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    takes_turn: bool = attrs.field(default=True, kw_only=True)
    recharge: int | Until | None = attrs.field(default=None, kw_only=True, converter=to_recharge)
    uses: Amount = attrs.field(default=1, kw_only=True, converter=to_uses)
    per_target: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    shared: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    max_targets: Amount | None = attrs.field(default=None, kw_only=True, converter=_max_targets)

    def __attrs_post_init__(self) -> None:
        _check_offer(self)
        for name in ("ranged", "area", "takes_turn"):
            flag(getattr(self, name), name)
        aimed = _aims_at_a_target((*self.then, *self.otherwise))
        aimed |= any(isinstance(each, Holds) and Read("target") in each.formula.reads for each in self.when)
        aimed |= any(Read("target") in each.reads for each in parts(self.cost, Formula))
        default = "anyone" if aimed or self.rating is not None else "nobody"
        object.__setattr__(self, "target", one_of(self.target or default, TARGETS, "kind of target"))
        if self.rating is not None and self.target == "nobody":
            raise BadValueError("An ability with a rating is an attack, so it needs a target.")
        steps.check_steps((self.then, self.otherwise), None)
        if self.max_targets is not None and not self.area:
            raise BadValueError("An ability with max_targets= needs area=True.")
        if self.attribute is None and (self.rating is not None or self.otherwise):
            raise BadValueError("An ability with rating= or otherwise= needs an attribute= to check.")
        if self.per_target and self.target == "nobody":
            raise BadValueError("An ability with per_target= needs a target.")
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
        how = [check_words(self.attribute, kind) if self.attribute else "no check"]
        if self.rating is not None:
            how.append(
                f"rating +{self.rating}"
                if isinstance(self.rating, int)
                else amount_words(self.rating, "rating")
            )
        if self.tags:
            how.append(f"counts as {listed(map(spoken, self.tags))}")
        if self.target != "nobody":
            whom = {"anyone": "target", "ally": "ally", "foe": "foe"}[str(self.target)]
            how.append(
                f"{'each chosen' if self.area else 'one'} {whom}{' near or far' if self.ranged else ''}"
            )
        if self.max_targets:
            how.append(f"at most {tree_of(self.max_targets).words(Voice())}")
        if not self.takes_turn:
            how.append("takes no turn")
        words = [", ".join(how + [f"only {clause}" for clause in self._clauses()])]
        if self.then:
            words.append(f"{'on a success' if self.attribute else 'then'} {in_words(self.then)}")
        if self.otherwise:
            words.append(f"on a failure {in_words(self.otherwise)}")
        return f"{_title(self, 'move')}: {'; '.join(words)}".replace(OTHER_PARTY, THE_TARGET)

    def __str__(self) -> str:
        return sentence(self.describe())


_CUES: dict[Cue, str] = {
    "ability": "when {who} use{s} an ability",
    "attack": "when {who} attack{s}",
    "hit": "when {who} {be} about to be hit",
    "hurt": "when {who} {be} hurt by a hit",
    "miss": "when {who} {be} missed by an attack",
    "draw": "after {who} draw{s}",
}


def _soak(value: int | str) -> Amount:
    return to_amount(value, "soak")


def _cues(value: Cue | Iterable[Cue]) -> tuple[Cue, ...]:
    given: tuple[Cue, ...] = several(value)
    return tuple(one_of(cue, tuple(_CUES), "thing to react to") for cue in given)


def _whose(value: str | None) -> Who | None:
    return None if value is None else Who(value)


@attrs.frozen
class Reaction(Situational):
    """A pending option of its own, taken with `fe.React`, at most once for each check or hit.

    One with `to` answers an action (X3). Otherwise, one that soaks is offered when damage waits for you,
    and any other when you have drawn. Its requirements then see the present hand.

    Attributes:
        name: What players call it. The default is the name of the content that holds it.
        cost: The default is one use on an item with limited uses, or else free.
        redraw: Short for `DrawAgain` at the start of `then`.
        greens: Short for `AddGreens`. Once you add some to your own hand, its cards stand.
        soak: Short for `ReduceDamage`.
        then: What happens, straight away.
        card: Short for `ReplaceCard`.
        to: What it answers: an `"ability"` or an `"attack"` before its draw, a `"draw"`, a `"hit"` before
            armor, a hit that has `"hurt"`, or a `"miss"`. A character makes one such reaction to an action.
        whose: Who must be acting, or else be hit or missed, as a selector. The default is a `"foe"` who
            attacks or uses an ability, an `"ally"` if you take the hit, and otherwise `"self"`.
        automatic: It happens unasked, whenever it can, as when a vehicle takes its passengers' hits.
        recharge: As for an `Ability`, and so are `uses`, `per_target` and `shared`.
        also: More that it answers: `"ability"` with `"attack"`, or any of `"hit"`, `"hurt"` and `"miss"`.
    """

    name: str | None = None
    cost: Cost | None = attrs.field(default=None, kw_only=True, converter=optional_cost)
    redraw: bool = attrs.field(default=False, kw_only=True)
    greens: Amount = attrs.field(default=0, kw_only=True, converter=to_change)
    soak: Amount = attrs.field(default=0, kw_only=True, converter=_soak)
    then: tuple[Consequence, ...] = attrs.field(default=(), kw_only=True, converter=to_consequences)
    card: int | None = attrs.field(default=None, kw_only=True)
    to: Cue | None = attrs.field(default=None, kw_only=True)
    whose: Who | None = attrs.field(default=None, kw_only=True, converter=_whose)
    automatic: bool = attrs.field(default=False, kw_only=True)
    recharge: int | Until | None = attrs.field(default=None, kw_only=True, converter=to_recharge)
    uses: Amount = attrs.field(default=1, kw_only=True, converter=to_uses)
    per_target: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    shared: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    also: tuple[Cue, ...] = attrs.field(default=(), kw_only=True, converter=_cues)

    def __attrs_post_init__(self) -> None:
        _check_offer(self)
        for cue in self.also:
            if {cue, self.to} & {"draw", None} or (cue in OF_THE_ACTOR) != (self.to in OF_THE_ACTOR):
                raise BadValueError(
                    'to= and also= join "attack" with "ability", or "hit", "hurt" and "miss".'
                )
            steps.check_steps(self._steps, cue)
        flag(self.redraw, "redraw")
        flag(self.automatic, "automatic")
        if self.redraw and self.card is not None:
            raise BadValueError(
                "A held card would be shuffled away by the redraw. Use one reaction for each."
            )
        if self.to is not None:
            self._check_cue(one_of(self.to, tuple(_CUES), "thing to react to"))
        elif self.whose is not None or self.automatic:
            raise BadValueError('whose= and automatic= answer an action. Give to=, such as "hit" or "draw".')
        else:
            # Damage that waits is past being turned aside or cancelled.
            steps.check_steps([*parts(self.then, steps.Turning), *parts(self.then, steps.Stopping)], None)
            if len({step._cues for step in parts(self._steps, steps.ReactionStep)}) > 1:
                raise BadValueError("A soak answers a hit, and the rest a draw. Use one reaction for each.")

    def _check_cue(self, cue: Cue) -> None:
        shields = any(each.aim == "self" for each in parts(self.then, steps.Turning))
        usual = "attacker" if any(parts(self.then, steps.Miss)) else "ally" if shields else "self"
        whose = self.whose or Who("foe" if cue in BEFORE_THE_DRAW else usual)
        if not self._steps:
            raise BadValueError("A reaction with to= needs then=, to say what it does.")
        if cue in BEFORE_THE_DRAW and whose == SELF:
            raise BadValueError(
                'Nobody reacts to their own ability or attack. Use its then=, or "check-over".'
            )
        attacks = any(isinstance(each, MakeAttack) and each.aim == "target" for each in self.then)
        at_a_friend = whose.among == {"foes" if cue in OF_THE_ACTOR else "allies"}
        if attacks and at_a_friend:
            raise BadValueError(
                'The target here is whom the action is aimed at. Give MakeAttack aim="actor".'
            )
        steps.check_steps(self._steps, cue)
        # An option on your own hand stands among your others, such as a redraw for fortune.
        own_hand = cue == "draw" and whose == SELF and not self.automatic
        object.__setattr__(self, "to", None if own_hand else cue)
        object.__setattr__(self, "whose", None if own_hand else whose)

    @cached_property
    def _steps(self) -> tuple[Consequence, ...]:
        """All that it does."""
        short = [
            self.redraw and steps.DrawAgain(),
            self.card is not None and steps.ReplaceCard(self.card),
            self.greens and steps.AddGreens(self.greens),
            self.soak and steps.ReduceDamage(self.soak),
        ]
        return *(each for each in short if isinstance(each, Consequence)), *self.then

    @cached_property
    def _answered(self) -> tuple[Cue, ...]:
        return tuple(dict.fromkeys((self.to, *self.also))) if self.to else ()

    @cached_property
    def _own_cue(self) -> Cue | None:
        """With no `to`, whether it answers your own hand or damage that waits for you."""
        soaks = any(step._cues == ("hit",) for step in parts(self._steps, steps.ReactionStep))
        return None if self.to else "hit" if soaks else "draw"

    @cached_property
    def _redraws(self) -> bool:
        return any(parts(self._steps, steps.DrawAgain))

    @property
    def _channel(self) -> Channel:
        return "draw" if self.to == "draw" else "response" if self.to else "reaction"

    @cached_property
    def _label(self) -> str:
        return in_words(self._steps)

    def _heading(self) -> str:
        moment = "when hit" if self._own_cue == "hit" else "after you draw"
        if self.to and self.whose:
            moment = " or ".join(someone(self.whose).fill(_CUES[cue]) for cue in self._answered)
        return f"{_title(self, 'automatic reaction' if self.automatic else 'option')} {moment}"

    def describe(self) -> str:
        return f"{self._heading()}: {self._label}"

    def __str__(self) -> str:
        return sentence(f"{', '.join([self._heading(), *self._clauses()])}: {self._label}")
