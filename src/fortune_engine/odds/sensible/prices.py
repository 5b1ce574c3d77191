"""What a point of fortune or Luck is worth keeping: about what it would buy at its best later use."""

from typing import NamedTuple

from fortune_engine.odds.sensible.scales import Fighter


class Prices(NamedTuple):
    good: float
    luck_point: float
    action: float
    bad: float
    """What a point of their bad fortune costs them, in the GM's hands."""


class Force(NamedTuple):
    """Some fighters, added up. Their `damage` is that of a round."""

    number: int
    worth: float
    health: float
    damage: float


def prices(me: Fighter, my_weight: float, foes: Force, their_weight: float) -> Prices:
    """Each side's worth counts by its weight. With no foe in sight, they are taken to face an equal."""
    health, tuning = max(1, me.health), me.form.tuning
    mine, (damage, hit) = my_weight * me.form.worth(health), me.form.blow
    theirs = their_weight * foes.worth or mine
    their_health = foes.health or health
    point_of_damage = theirs / their_health
    attack = min(damage, hit * their_health / max(1, foes.number)) * point_of_damage
    soak = me.form.soak * mine / (health + tuning.standing)
    good = max(tuning.redraw * attack, tuning.soak * soak)
    luck_point = max(tuning.degree * theirs / (their_health + 1), tuning.reroll * attack)
    return Prices(
        good / max(1, me.assets.good) ** tuning.glut,
        luck_point / max(1, me.assets.luck_points) ** tuning.glut,
        attack,
        tuning.bad * foes.damage / max(1, foes.number) * mine / (health + tuning.standing),
    )
