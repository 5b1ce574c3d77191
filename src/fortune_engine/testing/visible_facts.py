"""Which facts an effect can see at the place where the rules consult it."""

from typing import NamedTuple

from fortune_engine import flavor as f
from fortune_engine.flavor.channels import Channel, Cue
from fortune_engine.flavor.moments import MOMENTS
from fortune_engine.flavor.stats import FACTS

ON_BEING_HIT: tuple[Channel, ...] = (
    "damage-taken",
    "armor",
    "hit-taken",
    "hurt",
    "down",
    "before-hurt",
    "before-down",
)
ON_A_HIT: tuple[Channel, ...] = (
    "damage",
    "all-damage",
    "irreducible",
    "before-harm-dealt",
    "harm-dealt",
    "hit-dealt",
    "felled",
    *ON_BEING_HIT,
)


class Vantage(NamedTuple):
    """`succeeded` is the result of every check seen from here, if there is only one."""

    tags: bool = True
    other_party: bool = True
    cards: bool = True
    damage: bool = False
    succeeded: bool | None = None


_BEFORE_THE_DRAW = Vantage(cards=False)
_CHANNELS: dict[Channel, Vantage] = {
    **{moment: Vantage(m.tags, m.other_party, m.cards, m.damage) for moment, m in MOMENTS.items()},
    **{stat: Vantage(s.tags, s.other_party, s.cards, s.damage) for stat, s in FACTS.items()},
    "ability": _BEFORE_THE_DRAW,
    "reaction": Vantage(damage=True),
}
_CUES: dict[Cue, Vantage] = {
    "ability": _BEFORE_THE_DRAW,
    "attack": _BEFORE_THE_DRAW,
    "hit": Vantage(damage=True, succeeded=True),
    "hurt": Vantage(damage=True, succeeded=True),
    "miss": Vantage(succeeded=False),
    "draw": Vantage(),
}


def vantage(effect: f.Effect) -> Vantage:
    if isinstance(effect, f.Reaction) and effect.to:
        return _CUES[effect.to]
    if isinstance(effect, f.Trigger) and effect.whose != "self":
        return _CHANNELS[effect._channel]._replace(other_party=True)
    return _CHANNELS.get(effect._channel, Vantage())
