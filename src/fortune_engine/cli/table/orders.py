"""A whole action in one line, such as "chief", "knife chief +1", "grenade all" or "heal odo"."""

import re
from collections.abc import Iterator, Sequence

import attrs

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, allowed, matching, only
from fortune_engine.cli.table.curtain import in_sight, name_of
from fortune_engine.cli.table.means import Aimed, Means, meant_by_all, same_means, targets_of

_VERBS: dict[str, type[Aimed]] = {"attack": fe.Attack, "heal": fe.Heal, "use": fe.Use}
_SMALL_WORDS = ("with", "on", "at", "and", "the")
_KEYWORDS = (*_VERBS, *_SMALL_WORDS, "all", "everyone", "far", "close")
_ADVANTAGE = re.compile(r"[-+\N{MINUS SIGN}][0-9]{1,9}")
_LONGEST_NAME = 12
HOW = 'Name a target, a weapon or both, as in "knife orc", "grenade all" or "heal odo".'


@attrs.define
class _Order:
    """What a line names. `words` are the keywords among it."""

    means: list[Means] = attrs.Factory(list)
    targets: list[str] = attrs.Factory(list)
    words: set[str] = attrs.Factory(set)
    advantage: int = 0


def read_order(
    line: str, game: fe.Game, who: str, choices: Sequence[Means], ranked: Sequence[fe.Move]
) -> Aimed | None:
    """What the line leaves out is as the best of the `ranked` moves has it. `None` if it names nothing."""
    order = _parse(line, game, choices)
    if order is None:
        return None
    if len(order.means) > 1:
        raise fe.BadValueError(f"An action uses one thing, not {text.listed(m.name for m in order.means)}.")
    means = _best(game, order, order.means or _fitting(game, who, order, choices), ranked)
    move = means.at(_targets(game, order, means, ranked))
    if not isinstance(move, fe.Heal):
        move = attrs.evolve(move, far="far" in order.words)
    move = attrs.evolve(move, advantage=order.advantage)
    return allowed(game, move)


def _parse(line: str, game: fe.Game, choices: Sequence[Means]) -> _Order | None:
    healing = "heal" in line.lower().split()
    names: list[Item[Means | str]] = [Item(means.name, means) for means in choices]
    names += [Item(name_of(game, who.id), who.id, person=True) for who in in_sight(game)]
    order = _Order()
    for phrase, found in (each for part in line.split(",") for each in _phrases(part.split(), names)):
        if found:
            # Of the namesakes, those who have fallen are not meant, unless it is to heal them.
            up = [i for i in found if healing or isinstance(i.value, Means) or game[i.value].standing]
            if isinstance(value := only(phrase, up or found), Means):
                order.means += [] if value in order.means else [value]
            else:
                order.targets.append(value)
        elif _ADVANTAGE.fullmatch(phrase):
            order.advantage += text.to_number(phrase)
        elif phrase.lower() in _KEYWORDS:
            order.words.add(phrase.lower())
        elif order == _Order():
            return None
        else:
            raise fe.BadValueError(f"{text.brief(phrase)} is nobody here, and nothing to act with. {HOW}")
    return order if order.means or order.targets or order.words & {"all", "everyone"} else None


def _phrases(
    words: list[str], names: Sequence[Item[Means | str]]
) -> Iterator[tuple[str, list[Item[Means | str]]]]:
    """The longest run of words that names something, then the next. Any other word comes alone."""
    while words:
        size, found = 1, list[Item[Means | str]]()
        for count in range(1, min(len(words), _LONGEST_NAME) + 1):
            phrase = " ".join(words[:count])
            if _ADVANTAGE.fullmatch(words[count - 1]):
                break
            if phrase.lower() not in _KEYWORDS and (named := matching(phrase, names)):
                size, found = count, named
        yield " ".join(words[:size]), found
        words = words[size:]


def _fitting(game: fe.Game, who: str, order: _Order, choices: Sequence[Means]) -> list[Means]:
    """With no weapon named, the verb says what kind is meant. With no verb either, the target's side does."""
    allies = [name_of(game, id) for id in order.targets if game[id].side == game[who].side]
    verb = next((word for word in _VERBS if word in order.words), None)
    if verb == "attack":
        kind = [means for means in choices if means.rating is not None]
    elif verb:
        kind = [means for means in choices if isinstance(means.move, _VERBS[verb])]
    else:
        kind = [m for m in choices if (isinstance(m.move, fe.Heal) if allies else m.hostile)]
    several = len(order.targets) > 1 or order.words & {"all", "everyone"}
    able = [
        means
        for means in kind
        if set(order.targets) <= set(means.targets)
        and (means.area or not several)
        and (means.far or "far" not in order.words)
    ]
    if able:
        return able
    if allies and not verb:
        raise fe.BadValueError(
            f'{allies[0]} is an ally, with nothing to heal. To mean harm, start with "attack".'
        )
    whom = "several at once" if several else text.listed(name_of(game, id) for id in order.targets)
    afar = " from afar" if "far" in order.words else ""
    lack = "nothing to use on" if verb == "use" else f"no way to {verb or 'attack'}"
    raise fe.BadValueError(f"{name_of(game, who)} has {lack} {whom}{afar} now.")


def _best(game: fe.Game, order: _Order, able: Sequence[Means], ranked: Sequence[fe.Move]) -> Means:
    """Advice on these very targets comes first, and then the heaviest single blow."""
    advised = (
        means
        for move in ranked
        for means in able
        if same_means(move, means.move) and set(targets_of(move)) == set(order.targets or targets_of(move))
    )
    return next(advised, None) or min(able, key=lambda means: (means.area, -(means.rating or 0)))


def _targets(game: fe.Game, order: _Order, means: Means, ranked: Sequence[fe.Move]) -> list[str]:
    words, usual = meant_by_all(game, means)
    if "all" in order.words and not usual:
        raise fe.BadValueError(f"'all' means {words}, and {means.name} can be aimed at none.")
    group = usual if "all" in order.words else []
    if "everyone" in order.words:
        group = [id for id in means.targets if id != means.move.who or not means.hostile]
    named = list(dict.fromkeys([*group, *order.targets]))
    if len(named) > 1 and not means.area:
        raise fe.BadValueError(f"{means.name} takes one target, not {len(named)}.")
    if named or not means.targets:
        return named
    advised = next((targets_of(move) for move in ranked if same_means(move, means.move)), None)
    if not (likely := advised or (usual if means.area else usual[:1])):
        raise fe.BadValueError(f"Say at whom {means.name} is aimed.")
    return likely
