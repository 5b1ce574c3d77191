"""A whole check in one line, such as "doc smart noticing", "doc quick vs orc" or "all quick for escape"."""

import re
from collections.abc import Sequence
from itertools import combinations

import attrs

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, allowed, matching, only
from fortune_engine.cli.table.menus.common_questions import read_circumstances, standing
from fortune_engine.cli.table.menus.menu_steps import Step

Trial = fe.Check | fe.LuckTest | fe.D100Test

HINT = 'or type a check: "ann smart noticing", "ann quick vs orc", "all tough", "ann quick for escape"'
_KINDS = (*fe.ATTRIBUTES, "luck", "d100")
_PARTY = ("all", "group", "party", "everyone")
_LONGEST = 20
_AGAINST = re.compile(r"\s(?:vs\.?|versus)(?:\s|$)", re.IGNORECASE)
_CLAUSE = re.compile(r"(?:^|\s)(with|helped by|for|towards?)\s", re.IGNORECASE)


def read_checks(game: fe.Game, seat: fe.Seat, line: str, *, besides: Sequence[str] = ()) -> Step | None:
    """The step for a line that starts with who checks, and with what. Any other line gives `None`.

    Args:
        game: Where it is to be played.
        seat: Only what it may see can be named.
        line: One check, group check or contest.
        besides: Names that could be typed here for another purpose, such as "Quick Shot".
    """
    reader = _Reader(game, fe.view(game, seat), besides)
    if reader.opening(_AGAINST.split(line)[0]) is None:
        return None
    check = reader.whole(line)
    if not reader.new_clocks:
        return allowed(game, check)
    return lambda _: [*reader.new_clocks, check]


@attrs.define
class _Reader:
    game: fe.Game
    seen: fe.View
    besides: Sequence[str]
    new_clocks: list[fe.SetClock] = attrs.Factory(list)

    def whole(self, line: str) -> fe.Move:
        first, *rivals = _AGAINST.split(line)
        trials = self._trials(first)
        if not rivals:
            return fe.Together(trials) if trials[1:] else trials[0]
        others = [trial for rival in rivals for trial in self._trials(rival, like=trials[0])]
        if len(trials) + len(others) != 2:
            raise fe.BadValueError('A contest is one against one, as in "ann quick vs orc smart".')
        return fe.Contest(*trials, *others)

    def opening(self, line: str) -> tuple[str, str, str] | None:
        """Who checks, with what, and the rest. A word such as "tough" may also be part of a name."""
        words = line.split()
        for place, word in enumerate(words[1:], 1):
            names, onwards = " ".join(words[:place]), text.match_key(" ".join(words[place:]))
            if word.lower() not in _KINDS or self._named(f"{_each(names)[-1]} {word}"):
                continue
            if any(onwards.startswith(text.match_key(name)) for name in self.besides):
                continue
            if names.lower() in _PARTY or self._named(names) or self._named(_each(names)[0]):
                return names, word.lower(), " ".join(words[place + 1 :])
        return None

    def _named(self, name: str) -> list[Item[str]]:
        cast = [Item(self.game.name_of(who.id), who.id, person=True) for who in self.seen.characters]
        found = matching(name, cast)
        return [each for each in found if self.game[each.value].standing] or found

    def _person(self, name: str) -> str:
        if not (found := self._named(name)):
            raise fe.BadValueError(f"{text.brief(name)} is nobody here.")
        return only(name, found)

    def _people(self, names: str) -> list[str]:
        if names.lower() not in _PARTY:
            return [self._person(name) for name in ([names] if self._named(names) else _each(names))]
        if not (party := [who.id for who in standing(self.seen.characters) if not who.npc]):
            raise fe.BadValueError("No PC is standing.")
        return party

    def _trials(self, line: str, like: Trial | None = None) -> list[Trial]:
        """A rival who is only named uses the attribute of the check that it is `like`."""
        opening = self.opening(line)
        if opening is None and isinstance(like, fe.Check) and self._named(_CLAUSE.split(line)[0]):
            names = _CLAUSE.split(line)[0]
            opening = names, like.attribute, line.removeprefix(names)
        if opening is None:
            raise fe.BadValueError(
                f"{text.brief(line.strip())} needs someone here, and then {text.listed(_KINDS, 'or')}."
            )
        names, kind, rest = opening
        rest, *clauses = _CLAUSE.split(rest)
        helper = clock = None
        for word, phrase in zip(clauses[::2], clauses[1::2], strict=True):
            phrase, sign, more = re.split(r"(\s[-+\N{MINUS SIGN}](?=\d)|$)", phrase.strip(), maxsplit=1)
            rest += sign + more
            if word.lower() in ("with", "helped by"):
                helper = self._person(phrase)
            else:
                clock = self._clock(phrase)
        if clock is None:
            rest, clock = self._without_a_clock(rest)
        trials = _made(self.game, self._people(names), kind, rest)
        return [attrs.evolve(trial, helper=helper, clock=clock) for trial in trials]

    def _without_a_clock(self, rest: str) -> tuple[str, str | None]:
        """A clock's whole name needs no "for", unless some rule knows it as a situation."""
        situations, words = set(map(text.match_key, self.game.rules.situations)), rest.split()
        clocks = {text.match_key(clock.name): clock.id for clock in self.seen.clocks}
        for start, end in combinations(range(len(words[:_LONGEST]) + 1), 2):
            if (key := text.match_key(" ".join(words[start:end]))) in clocks.keys() - situations:
                return " ".join([*words[:start], *words[end:]]), clocks[key]
        return rest, None

    def _clock(self, phrase: str) -> str:
        """A name that no clock has makes one, if a size follows it."""
        clocks = [Item(clock.name, clock.id) for clock in self.seen.clocks]
        running = {clock.id for clock in self.game.clocks}
        clocks += [Item(clock.name, clock.id) for clock in self.game.rules.clocks if clock.id not in running]
        clocks += [Item(move.clock, move.clock) for move in self.new_clocks]
        name, _, size = phrase.rpartition(" ")
        if found := matching(phrase, clocks):
            return only(phrase, found)
        if not (name and size.isdecimal()):
            raise fe.BadValueError(
                f'There is no clock called {text.brief(phrase)}. To make it, add its size: "for {phrase} 6".'
            )
        if same := [each for each in clocks if text.match_key(each.label) == text.match_key(name)]:
            return only(name, same)
        # To set it would resize a secret clock of that name.
        if any(text.match_key(clock.name) == text.match_key(name) for clock in self.game.clocks):
            raise fe.BadValueError(
                f"Type this in the GM's menu, or give another name than {text.brief(name)}."
            )
        self.new_clocks.append(fe.SetClock(name, size=text.to_number(size, low=1)))
        return name


def _each(names: str) -> list[str]:
    return [name.strip() for name in re.split(r"(?i),|\sand\s", names) if name.strip()] or [names]


def _made(game: fe.Game, group: Sequence[str], kind: str, rest: str) -> Sequence[Trial]:
    if kind in fe.ATTRIBUTES:
        situation, advantage = read_circumstances(rest, game, [game[who] for who in group])
        return [fe.Check(who, kind, situation=situation, advantage=advantage) for who in group]
    if kind == "luck":
        return [fe.LuckTest(who, modifier=_difficulty(rest)) for who in group]
    target, _, hardness = rest.strip().partition(" ")
    if not target.isdecimal():
        raise fe.BadValueError('A d100 test needs its target number, as in "ann d100 55 hard".')
    return [fe.D100Test(who, text.to_number(target), modifier=_difficulty(hardness)) for who in group]


def _difficulty(words: str) -> int:
    named = {text.match_key(name): modifier for name, modifier in fe.DIFFICULTIES.items()}
    if re.fullmatch(r"\s*[-+\N{MINUS SIGN}]\d+\s*", words):
        return text.to_number(words)
    if words.strip() and text.match_key(words) not in named:
        known = text.listed([*map(text.spoken, fe.DIFFICULTIES), "a number such as -10"], "or")
        raise fe.BadValueError(f"{text.brief(words.strip())} is no difficulty. Type {known}.")
    return named.get(text.match_key(words), 0)
