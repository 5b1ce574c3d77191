"""A whole action in one line, such as "chief", "knife chief +1", "grenade all" or "heal odo"."""

import re
from collections.abc import Iterator, Sequence

import attrs

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, allowed, matching, only
from fortune_engine.cli.table.display.overview import in_sight
from fortune_engine.cli.table.menus.action_choices import (
    ActionChoice,
    Aimed,
    meant_by_all,
    same_choice,
    targets_of,
)

_VERBS: dict[str, type[Aimed]] = {"attack": fe.Attack, "heal": fe.Heal, "use": fe.Use}
_SMALL_WORDS = ("with", "on", "at", "and", "the")
_KEYWORDS = (*_VERBS, *_SMALL_WORDS, "all", "everyone", "far", "close")
_ADVANTAGE = re.compile(r"[-+\N{MINUS SIGN}][0-9]{1,9}")
_LONGEST_NAME = 12
HOW = 'Name a target, a weapon or both, as in "knife orc", "grenade all" or "heal odo".'


@attrs.define
class _Parsed:
    """What a typed line names. `words` holds its keywords, such as "all" or "far"."""

    choices: list[ActionChoice] = attrs.Factory(list)
    targets: list[str] = attrs.Factory(list)
    words: set[str] = attrs.Factory(set)
    advantage: int = 0


def read_action(
    line: str, game: fe.Game, who: str, choices: Sequence[ActionChoice], ranked: Sequence[fe.Move]
) -> Aimed | None:
    """The move that a line describes, or `None`. The `ranked` advice fills in what it leaves out."""
    order = _parse(line, game, choices)
    if order is None:
        return None
    if len(order.choices) > 1:
        raise fe.BadValueError(f"An action uses one thing, not {text.listed(m.name for m in order.choices)}.")
    choice = _best(game, order, order.choices or _fitting(game, who, order, choices), ranked)
    move = choice.at(_targets(game, order, choice, ranked))
    if not isinstance(move, fe.Heal):
        move = attrs.evolve(move, far="far" in order.words)
    move = attrs.evolve(move, advantage=order.advantage)
    return allowed(game, move)


def _parse(line: str, game: fe.Game, choices: Sequence[ActionChoice]) -> _Parsed | None:
    healing = "heal" in line.lower().split()
    names: list[Item[ActionChoice | str]] = [Item(choice.name, choice) for choice in choices]
    names += [Item(game.name_of(who.id), who.id, person=True) for who in in_sight(game)]
    order = _Parsed()
    for phrase, found in (each for part in line.split(",") for each in _phrases(part.split(), names)):
        if found:
            # When several characters match, skip the fallen unless this is a healing.
            up = [i for i in found if healing or isinstance(i.value, ActionChoice) or game[i.value].standing]
            if isinstance(value := only(phrase, up or found), ActionChoice):
                order.choices += [] if value in order.choices else [value]
            else:
                order.targets.append(value)
        elif _ADVANTAGE.fullmatch(phrase):
            order.advantage += text.to_number(phrase)
        elif phrase.lower() in _KEYWORDS:
            order.words.add(phrase.lower())
        elif order == _Parsed():
            return None
        else:
            raise fe.BadValueError(f"{text.brief(phrase)} is nobody here, and nothing to act with. {HOW}")
    return order if order.choices or order.targets or order.words & {"all", "everyone"} else None


def _phrases(
    words: list[str], names: Sequence[Item[ActionChoice | str]]
) -> Iterator[tuple[str, list[Item[ActionChoice | str]]]]:
    """Split words into the longest phrases that name something. Other words are yielded singly."""
    while words:
        size, found = 1, list[Item[ActionChoice | str]]()
        for count in range(1, min(len(words), _LONGEST_NAME) + 1):
            phrase = " ".join(words[:count])
            if _ADVANTAGE.fullmatch(words[count - 1]):
                break
            if phrase.lower() not in _KEYWORDS and (named := matching(phrase, names)):
                size, found = count, named
        yield " ".join(words[:size]), found
        words = words[size:]


def _fitting(game: fe.Game, who: str, order: _Parsed, choices: Sequence[ActionChoice]) -> list[ActionChoice]:
    """The choices that fit a line with no weapon, judged by its verb or else by the target's side."""
    allies = [game.name_of(id) for id in order.targets if game[id].side == game[who].side]
    verb = next((word for word in _VERBS if word in order.words), None)
    if verb == "attack":
        kind = [choice for choice in choices if choice.rating is not None]
    elif verb:
        kind = [choice for choice in choices if isinstance(choice.move, _VERBS[verb])]
    else:
        kind = [m for m in choices if (isinstance(m.move, fe.Heal) if allies else m.hostile)]
    several = len(order.targets) > 1 or order.words & {"all", "everyone"}
    able = [
        choice
        for choice in kind
        if set(order.targets) <= set(choice.targets)
        and (choice.area or not several)
        and (choice.far or "far" not in order.words)
    ]
    if able:
        return able
    if allies and not verb:
        raise fe.BadValueError(
            f'{allies[0]} is an ally, with nothing to heal. To attack them, start with "attack".'
        )
    whom = "several at once" if several else text.listed(game.name_of(id) for id in order.targets)
    afar = " from afar" if "far" in order.words else ""
    lack = "nothing to use on" if verb == "use" else f"no way to {verb or 'attack'}"
    raise fe.BadValueError(f"{game.name_of(who)} has {lack} {whom}{afar} now.")


def _best(
    game: fe.Game, order: _Parsed, able: Sequence[ActionChoice], ranked: Sequence[fe.Move]
) -> ActionChoice:
    """The choice that is advised for these targets, or else the strongest single-target attack."""
    advised = (
        choice
        for move in ranked
        for choice in able
        if same_choice(move, choice.move) and set(targets_of(move)) == set(order.targets or targets_of(move))
    )
    return next(advised, None) or min(able, key=lambda choice: (choice.area, -(choice.rating or 0)))


def _targets(game: fe.Game, order: _Parsed, choice: ActionChoice, ranked: Sequence[fe.Move]) -> list[str]:
    words, usual = meant_by_all(game, choice)
    if "all" in order.words and not usual:
        raise fe.BadValueError(f"'all' means {words}, and {choice.name} can be aimed at none.")
    group = usual if "all" in order.words else []
    if "everyone" in order.words:
        group = [id for id in choice.targets if id != choice.move.who or not choice.hostile]
    named = list(dict.fromkeys([*group, *order.targets]))
    if len(named) > 1 and not choice.area:
        raise fe.BadValueError(f"{choice.name} takes one target, not {len(named)}.")
    if named or not choice.targets:
        return named
    advised = next((targets_of(move) for move in ranked if same_choice(move, choice.move)), None)
    if not (likely := advised or (usual if choice.area else usual[:1])):
        raise fe.BadValueError(f"Say at whom {choice.name} is aimed.")
    return likely
