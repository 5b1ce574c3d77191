"""How often an effect works: its `recharge`, and the `uses` that it has before it must."""

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.costs import Cost
from fortune_engine.flavor.formulas import Amount, to_amount
from fortune_engine.mechanics.durations import UNTILS, Until
from fortune_engine.mechanics.names import one_of
from fortune_engine.mechanics.validation import whole
from fortune_engine.mechanics.wording import counted

_HOW_OFTEN: dict[Until, str] = {
    "check": "a check",
    "hit": "until you are hit",
    "hit-dealt": "until your attack hits",
    "hurt": "until you take damage",
    "turn-start": "a round",
    "turn-end": "until your turn ends",
    "action": "an action",
    "turn": "in any one turn",
    "round": "in each round",
    "encounter": "an encounter",
    "scene": "a scene",
    "rest": "between rests",
    "session": "a game session",
}


def to_recharge(value: int | Until | None) -> int | Until | None:
    if isinstance(value, str):
        return one_of(value, UNTILS, "time to recharge")
    return None if value is None else whole(value, "The turns to recharge")


def to_uses(value: int | str) -> Amount:
    return to_amount(value, "uses", 1)


def check_uses(
    uses: Amount, recharge: int | Until | None, per_target: bool = False, shared: bool = False
) -> None:
    if shared and recharge is None:
        raise BadValueError(
            'shared= says that a side has its uses once. Give recharge= too, such as "round".'
        )
    if per_target and recharge is None:
        raise BadValueError('per_target= says how it recharges. Give recharge= too, such as "rest".')
    if uses != 1 and recharge is None:
        raise BadValueError('uses= counts the times between recharges. Give recharge= too, such as "rest".')


def _how_often(recharge: int | Until, uses: Amount) -> str:
    number = str(uses) if isinstance(uses, int) else uses.words()
    if isinstance(recharge, int) and recharge:
        turns = f"recharges for {counted(recharge, 'turn')}"
        return turns if uses == 1 else f"uses: {number}, each of which {turns}"
    between = _HOW_OFTEN[recharge if isinstance(recharge, str) else "turn-start"]
    if isinstance(uses, int):
        return f"{ {1: 'once', 2: 'twice'}.get(uses, f'{uses} times') } {between}"
    return f"as many times {between} as {number}"


def terms_of_use(
    cost: Cost | None,
    recharge: int | Until | None,
    uses: Amount,
    per_target: bool = False,
    shared: bool = False,
) -> list[str]:
    """In words, what it costs and how often it works."""
    return [
        *([f"costs {cost}"] if cost else []),
        *(
            []
            if recharge is None
            else [
                _how_often(recharge, uses) + " for each target" * per_target + " for your whole side" * shared
            ]
        ),
    ]
