"""Asking for a group check, a contest, or a check with a helper or towards a clock (G1 to G4).

Each function takes the view to list from, since only the GM's menu shows hidden NPCs and secret clocks.
"""

from collections.abc import Callable, Sequence

import attrs

import fortune_engine as fe
from fortune_engine.cli.prompts import Item, ask_number, choose, choose_several
from fortune_engine.cli.table.gm.clock_menu import USUAL_SIZE, ask_clock_name
from fortune_engine.cli.table.menus.common_questions import (
    ask_difficulty,
    ask_for_all,
    ask_who,
    people,
    standing,
)
from fortune_engine.cli.table.menus.menu_steps import Step

Trial = fe.Check | fe.LuckTest | fe.D100Test
Cast = Sequence[fe.Character]

_CARDS = [Item(attribute.title(), str(attribute)) for attribute in fe.ATTRIBUTES]
_DICE = [Item("Luck test", "luck"), Item("d100 test", "d100")]


def _trials(game: fe.Game, group: Cast, kinds: Sequence[Item[str]] = (*_CARDS, *_DICE)) -> list[Trial]:
    """The same check or test for each of the group."""
    lucky = all(who.luck for who in group)
    title = f"What does {game.name_of(group[0].id)} use?" if len(group) == 1 else "What do they use?"
    kind = choose(title, [item for item in kinds if lucky or item.value != "luck"])
    if kind == "luck":
        modifier = ask_difficulty()
        return [fe.LuckTest(who.id, modifier=modifier) for who in group]
    if kind == "d100":
        targets = [ask_number(f"Target number for {game.name_of(who.id)}") for who in group]
        modifier = ask_difficulty()
        return [fe.D100Test(who.id, n, modifier=modifier) for who, n in zip(group, targets, strict=True)]
    situation, advantage = ask_for_all(game, group)
    return [fe.Check(who.id, kind, situation=situation, advantage=advantage) for who in group]


def _clocks(seen: fe.View) -> list[Item[str | None]]:
    return [
        Item(clock.name, clock.id, f"{clock.filled}/{clock.size}") for clock in seen.clocks if not clock.full
    ]


def _group_check(game: fe.Game, seen: fe.View) -> fe.Move:
    cast = standing(seen.characters)
    party = [who.id for who in cast if not who.npc]
    ids = choose_several(
        "Who is in the group?", people(game, cast), default="all", all_is=("every PC", party)
    )
    trials = _trials(game, [game[id] for id in ids])
    clock = choose("Towards a clock?", [Item("No", None), *_clocks(seen)]) if _clocks(seen) else None
    return fe.Together([attrs.evolve(trial, clock=clock) for trial in trials])


def _contest(game: fe.Game, seen: fe.View) -> fe.Move:
    cast = standing(seen.characters)
    who = ask_who(game, "Who starts the contest?", cast)
    (first,) = _trials(game, [who])
    others = sorted((each for each in cast if each.id != who.id), key=lambda each: each.side == who.side)
    rival = game[choose("Against whom?", people(game, others))]
    (second,) = _trials(game, [rival], _CARDS if isinstance(first, fe.Check) else _DICE)
    return fe.Contest(first, second)


def _helpers(game: fe.Game, cast: Cast, who: fe.Character) -> list[Item[str | None]]:
    return [*people(game, (each for each in cast if each.id != who.id))]


def _with_help(game: fe.Game, seen: fe.View) -> fe.Move:
    cast = standing(seen.characters)
    who = ask_who(game, "Who is helped?", cast)
    helper = choose("Who helps?", _helpers(game, cast, who))
    return attrs.evolve(_trials(game, [who])[0], helper=helper)


def _task(game: fe.Game, seen: fe.View) -> list[fe.Move]:
    cast = standing(seen.characters)
    clock, made = (
        choose("Which task?", [*_clocks(seen), Item("A new one", None)]) if _clocks(seen) else None,
        [],
    )
    if clock is None:
        name = ask_clock_name(game)
        made = [fe.SetClock(name, size=ask_number("Greens or degrees that it needs", 1, default=USUAL_SIZE))]
        clock = made[0].clock
    who = ask_who(game, "Who works on it?", cast)
    helpers = _helpers(game, cast, who)
    helper = choose("Who helps?", [Item("Nobody", None), *helpers]) if helpers else None
    return [*made, attrs.evolve(_trials(game, [who])[0], helper=helper, clock=clock)]


def joint_checks(seen: fe.View) -> list[Item[Step]]:
    askers: dict[str, Callable[[fe.Game, fe.View], fe.Move | list[fe.Move]]] = {
        "Group check": _group_check,
        "Contest": _contest,
        "Help with a check": _with_help,
        "Extended task": _task,
    }

    def step(label: str) -> Step:
        return lambda game: askers[label](game, seen)

    return [Item(label, step(label), yields=True) for label in askers]
