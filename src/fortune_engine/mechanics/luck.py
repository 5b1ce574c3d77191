"""The Luck score, its points and its numbers (L1 to L9, P3)."""

from collections.abc import Iterable
from functools import lru_cache

import attrs

from fortune_engine.errors import BadValueError, IllegalMoveError, say
from fortune_engine.mechanics.price import cannot_afford
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import flag, instance, several, whole

# L7: what each burn costs.
BURN_DEGREE, BURN_REROLL, BURN_NEGATE, BURN_WOUND, BURN_DEATH = 1, 3, 5, 10, 10


def _bonus(score: int) -> int:
    return score // 10


def _unlucky_places(score: int) -> int:
    return max(0, 5 - _bonus(score))


def _pick(rng: Rng, count: int, taken: tuple[int, ...]) -> tuple[tuple[int, ...], Rng]:
    free = [number for number in range(1, 101) if number not in taken]
    picked = []
    for _ in range(count):
        place, rng = rng.below(len(free))
        picked.append(free.pop(place))
    return tuple(picked), rng


def _numbers(given: Iterable[int] | None, count: int, what: str, score: int) -> tuple[int, ...]:
    listed: tuple[object, ...] = several(given)
    if given is not None and len(listed) != count:
        raise BadValueError(f"Luck {score} has {count} {what} numbers, not {len(listed)}.")
    return tuple(whole(number, f"Each {what} number", 1, 100) for number in listed)


@saved_as("luck")
@attrs.frozen(slots=False, init=False)
class Luck:
    """A Luck score from 0 to 100, with its Luck Points and its Lucky and Unlucky numbers.

    Numbers that you leave out are picked for you, always the same for one score. Points that you leave
    out are those of a new character: the full bonus, or 1 under the house rule `goal_oriented_luck`.

    Attributes:
        fresh: No points were given, and none has been spent or gained since. `create_character` then
            sets them by the house rules.
    """

    score: int
    points: int
    lucky: tuple[int, ...]
    unlucky: tuple[int, ...]
    fresh: bool = False

    def __init__(
        self,
        score: int,
        *,
        points: int | None = None,
        lucky: Iterable[int] | None = None,
        unlucky: Iterable[int] | None = None,
        fresh: bool = False,
    ) -> None:
        bonus = _bonus(whole(score, "A Luck score", 0, 100))
        good = _numbers(lucky, bonus, "Lucky", score)
        bad = _numbers(unlucky, _unlucky_places(score), "Unlucky", score)
        if len({*good, *bad}) < len(good + bad):
            raise BadValueError(f"Lucky and Unlucky numbers must all differ: {list(good)} and {list(bad)}.")
        if lucky is None:
            good, _ = _pick(Rng(f"lucky {score}"), bonus, bad)
        if unlucky is None:
            bad, _ = _pick(Rng(f"unlucky {score}"), _unlucky_places(score), good)
        held = bonus if points is None else whole(points, f"Luck Points at Luck {score}", 0, bonus)
        self.__attrs_init__(
            score, held, good, bad, (flag(fresh, "fresh") and held == bonus) or points is None
        )

    @property
    def bonus(self) -> int:
        """The score's tens, which is the most Luck Points that can be held."""
        return _bonus(self.score)


# A fight spends the same few points again and again, and checking the numbers anew is slow.
@lru_cache(maxsize=256)
def _holding(luck: Luck, points: int) -> Luck:
    return attrs.evolve(luck, points=min(points, luck.bonus), fresh=False)


def starting_luck(luck: Luck, *, goal_oriented: bool) -> Luck:
    """With goal-oriented Luck, a character for whom no points were given starts with 1 (L3)."""
    return _holding(luck, 1) if goal_oriented and luck.fresh else luck


def pick_numbers(rng: Rng, score: int) -> tuple[Luck, Rng]:
    lucky, rng = _pick(rng, _bonus(whole(score, "A Luck score", 0, 100)), ())
    unlucky, rng = _pick(rng, _unlucky_places(score), lucky)
    return Luck(score, lucky=lucky, unlucky=unlucky), rng


def roll_luck(rng: Rng) -> tuple[Luck, Rng]:
    """Roll a new character's Luck, 2d10 + 30, and pick its numbers."""
    first, rng = instance(rng, Rng, "The generator").below(10)
    second, rng = rng.below(10)
    return pick_numbers(rng, (first + 1) + (second + 1) + 30)


def check_luck_points(luck: Luck, points: int, who: object = "The character") -> None:
    if luck.points < points:
        points_held = say("{held} Luck Point" if luck.points == 1 else "{held} Luck Points", held=luck.points)
        message = say(
            "{who} has {has}, too few: {needs} needed, {held} held.",
            who=who,
            has=points_held,
            needs=points,
            held=luck.points,
        )
        raise IllegalMoveError(message, code="cannot-afford")


def check_burn(luck: Luck, amount: int, who: object = "The character") -> None:
    """Refuse only at 0 Luck. Burning all that is left buys the effect, even if it is too little (L7)."""
    if luck.score == 0:
        raise cannot_afford(who, say("no Luck left to burn"), amount)


def spend_luck(luck: Luck, *, points: int = 1) -> Luck:
    """Spend Luck Points. More than are held is refused."""
    check_luck_points(instance(luck, Luck, "Luck"), whole(points, "Luck Points", 1))
    return _holding(luck, luck.points - points)


def award_luck(luck: Luck, *, points: int = 1) -> Luck:
    """Add Luck Points, up to the bonus."""
    return _holding(luck, instance(luck, Luck, "Luck").points + whole(points, "Luck Points", 1))


def refresh_luck(luck: Luck, *, goal_oriented: bool = False) -> Luck:
    """Luck at the start of a game session: full points, or no change when it is goal-oriented."""
    instance(luck, Luck, "Luck")
    return luck if flag(goal_oriented, "goal_oriented") else _holding(luck, luck.bonus)


def burn_luck(luck: Luck, amount: int) -> Luck:
    """Lower the score for good. With less than `amount` left, all of it burns; at 0 it is refused."""
    check_burn(instance(luck, Luck, "Luck"), whole(amount, "The Luck to burn", 1))
    score = max(0, luck.score - amount)
    lucky, unlucky = list(luck.lucky), list(luck.unlucky)
    for bonus in reversed(range(_bonus(score), luck.bonus)):
        number = lucky.pop()
        if len(unlucky) < _unlucky_places(bonus * 10):
            unlucky.append(number)
    return Luck(score, points=min(luck.points, _bonus(score)), lucky=lucky, unlucky=unlucky)
