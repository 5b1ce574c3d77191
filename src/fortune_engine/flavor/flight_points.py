"""The formula for the point at which an NPC flees or yields (K10)."""

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.formulas import Whether
from fortune_engine.flavor.formulas.facts import CROWDS

# It is judged between actions, where there is no target, item or draw.
_BETWEEN_ACTIONS = {"self", "each", "turn", "giver", "summoner", "clock", "in_encounter", *CROWDS}


def to_flight_point(value: str | None) -> Whether | None:
    if value is None:
        return None
    point = Whether(value)
    if unknown := {read.of or read.fact for read in point.reads} - _BETWEEN_ACTIONS:
        raise BadValueError(
            f"flees_when is judged between actions, so it cannot ask about {min(unknown)}. "
            'Ask about the NPC or the fight, as "self.health <= 3" and "count(allies) == 0" do.'
        )
    return point


def flight_in_words(point: Whether) -> str:
    return f"You flee or yield when {point.words()}."
