"""What a point of fortune or Luck is worth keeping: about what it would buy at its best later use."""

from collections.abc import Sequence
from typing import NamedTuple

from fortune_engine.odds.sensible.worth import Fighter

# These were fitted against the best possible play in small fights.
# The share of its worth that each later use keeps, since the moment for it may never come.
_REDRAW, _SOAK, _DEGREE, _REROLL = 0.4, 0.7, 0.95, 0.68
# Good fortune has two uses, and the lesser adds this share.
_SECOND_USE = 0.3
# The more points someone holds, the less each is worth: by their number to this power.
_GLUT = 0.33
# The weaker someone is beside their foes, the less there is to save for: by the ratio to this power.
_URGENCY = 0.08
# A last point of health is worth less than the whole fighter, as if there were this much more.
_SPARE_HEALTH = 1.4


class Prices(NamedTuple):
    good: float
    luck_point: float
    action: float


def prices(me: Fighter, foes: Sequence[Fighter]) -> Prices:
    """With no foe in sight, points are priced as if against an equal."""
    health = max(1, me.health)
    mine, (damage, hit) = me.form.worth(health), me.form.blow
    theirs = sum([foe.worth for foe in foes]) or mine
    their_health = sum([foe.health for foe in foes]) or health
    point_of_damage = theirs / their_health
    attack = min(damage, hit * their_health / max(1, len(foes))) * point_of_damage
    lesser, greater = sorted([_REDRAW * attack, _SOAK * me.form.soak * mine / (health + _SPARE_HEALTH)])
    patience = (mine / theirs) ** _URGENCY
    return Prices(
        patience * (greater + _SECOND_USE * lesser) / max(1, me.assets.good) ** _GLUT,
        patience
        * max(_DEGREE * theirs / (their_health + 1), _REROLL * attack)
        / max(1, me.assets.luck_points) ** _GLUT,
        attack,
    )
