"""Which of a fighter's effects concern more than the two of a probe, and so need a larger table."""

from functools import lru_cache

from fortune_engine import flavor as f
from fortune_engine.flavor.choices import Asking
from fortune_engine.flavor.formulas import ANYTHING, SELF, Formula
from fortune_engine.flavor.formulas.facts import CROWDS, LOOKING_BACK
from fortune_engine.flavor.formulas.lookups import People
from fortune_engine.flavor.formulas.tree import Node
from fortune_engine.flavor.lookup import Lookup
from fortune_engine.flavor.reads import reads_of
from fortune_engine.flavor.references import parts
from fortune_engine.game.model.kit import Kit
from fortune_engine.odds.sensible.identity_key import Same
from fortune_engine.odds.sensible.what_effects_read import (
    ANY_CONDITION,
    ROLES,
    asks_of,
    effects_in,
    reads_in,
    roles_of,
)

# What a table of two or three cannot show.
_OF_THE_WHOLE_TABLE = CROWDS | {"turn", "acted", "surprised", "summoner", "round", *LOOKING_BACK}
_PARTIES = {"self", "target", "targets", "actor", "opponent", "attacker", "each", "item"}


@lru_cache(maxsize=2_048)
def too_wide_to_probe(kit: Kit) -> frozenset[str]:
    """The ids of the abilities that count or choose among those around, or have someone else act."""
    return frozenset(offer.ref.id for offer in kit.abilities if _is_wide(Same(offer.effect)))


@lru_cache(maxsize=2_048)
def _is_wide(effect: Same[f.Effect]) -> bool:
    trees = [each.tree for each in parts(effect.value, Formula) if not _is_a_plain_aim(each.tree)]
    trees += [each._tree for each in getattr(effect.value, "when", ())]
    # Whoever acts at once, or is handed a choice, may turn on anyone who is there.
    acts = any(step.now for step in parts(effect.value, f.ExtraAction))
    acts |= any(step.aim != SELF for step in parts(effect.value, Asking))
    return acts or any(read.fact in _OF_THE_WHOLE_TABLE for tree in trees for read in tree.reads)


def _is_a_plain_aim(tree: Node) -> bool:
    """A probe tries one of each group that stands, but holds nobody who is down."""
    return isinstance(tree, People) and tree.name not in ("fallen", "dead")


@lru_cache(maxsize=2_048)
def backs_up(kit: Kit) -> bool:
    """Whether its holder changes what others suffer, or what their attacks do, just by being there."""
    roles = ((ROLES.get(active.modifier._channel), active.modifier) for active in kit.auras)
    return any(role == "receiving" or (role and aura._involves(("attack",))) for role, aura in roles)


@lru_cache(maxsize=2_048)
def needs_company(kit: Kit) -> bool:
    """Whether what its holder suffers hangs on their allies."""
    effects = (effect for _, effect in effects_in(kit) if "receiving" in roles_of(effect))
    return any(
        read.fact == "allies" for each in effects if isinstance(each, f.Modifier) for read in reads_of(each)
    )


@lru_cache(maxsize=2_048)
def answers_abilities(kit: Kit) -> bool:
    """Whether its holder may step in unasked when a foe uses an ability, at whomever it is aimed."""
    unasked: list[object] = [
        o.effect for o in kit.responses if o.effect.automatic and "ability" in o.effect._answered
    ]
    unasked += [trigger for _, trigger in kit.listening.get("ability-used", ())]
    return any(getattr(each, "whose", SELF).among - {"self", "allies"} for each in unasked)


@lru_cache(maxsize=2_048)
def steps_in(kit: Kit) -> bool:
    """Whether its holder may answer what happens between two others."""
    return bool(kit.listening) or any(offer.effect.whose != SELF for offer in kit.responses)


def reaches_others(kit: Kit) -> bool:
    """Whether its holder may change what happens between two others."""
    return bool(kit.auras) or steps_in(kit)


@lru_cache(maxsize=2_048)
def beyond_two(lookup: Lookup, kit: Kit) -> frozenset[str]:
    """The ids of what has an unasked effect that concerns a third party, and of what such an effect reads."""
    wide = [(source, effect) for source, effect in effects_in(kit) if _concerns_a_third(Same(effect))]
    wide += [(active.source, active.modifier) for active in kit.auras]
    asks = asks_of(lookup, [(source, read) for source, effect in wide for read in reads_in(Same(effect))])
    sources = (source.content.id for source, _ in wide)
    return asks.content.union(dict(asks.counters), sources, [ANY_CONDITION] * asks.anything)


@lru_cache(maxsize=2_048)
def tied_by(lookup: Lookup, kit: Kit) -> frozenset[str]:
    """The ids of the conditions that a blow on its holder reads or lifts on third parties."""
    answers = [pair for pair in effects_in(kit) if "receiving" in roles_of(pair[1])]
    reads = [(source, read) for source, effect in answers for read in reads_in(Same(effect))]
    return asks_of(lookup, [(source, read) for source, read in reads if read.of in CROWDS]).content


@lru_cache(maxsize=2_048)
def _concerns_a_third(effect: Same[f.Effect]) -> bool:
    if isinstance(effect.value, f.Ability):
        return False
    steps = list(parts(effect.value, f.Consequence))
    whom = [getattr(effect.value, key, None) or SELF for key in ("reach", "whose")]
    whom += [*(step.aim for step in steps), *(step.among for step in steps if isinstance(step, f.Pick))]
    return any(each.among - _PARTIES for each in whom) or _minds_others(effect)


def _minds_others(effect: Same[f.Effect]) -> bool:
    return ANYTHING in reads_in(effect) or _is_wide(effect)


@lru_cache(maxsize=256)
def minds_others(kit: Kit) -> bool:
    """Whether what its holder does or suffers may hang on who else is there."""
    return any(_minds_others(Same(effect)) for _, effect in effects_in(kit))
