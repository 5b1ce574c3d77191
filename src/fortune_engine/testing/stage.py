"""A small cast for a flavor's tests, so that a test says only what is special about it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import fortune_engine as fe
from fortune_engine.testing.scripts import script

Cast = fe.Game | Iterable[fe.Character]
Step = fe.Move | Sequence[int] | int

_EVEN = {"tough": 2, "quick": 2, "smart": 2}


class Stage:
    """Makes characters and plays scripts under one rulebook.

    Args:
        rules: The rulebook.
        pc: Keywords for every PC, as `create_character` takes them. An attribute that is left out is 2.
        foe: Keywords for every NPC that has no template.
    """

    def __init__(
        self, rules: fe.Rulebook, *, pc: Mapping[str, Any] | None = None, foe: Mapping[str, Any] | None = None
    ) -> None:
        self._rules, self._foe = rules, dict(foe or {})
        self._pc: dict[str, Any] = {**_EVEN, **(pc or {})}

    def pc(self, name: str = "Ann", **sheet: Any) -> fe.Character:
        """A PC. The keywords replace the stage's."""
        return fe.create_character(self._rules, name, **self._pc | sheet)

    def npc(self, name: str = "Foe", **sheet: Any) -> fe.Character:
        """An NPC. The keywords replace the stage's."""
        return fe.create_npc(self._rules, name, **(sheet if "template" in sheet else self._foe | sheet))

    def table(self, foe: Mapping[str, Any] | None = None, **ann: Any) -> fe.Game:
        """A game of Ann, who is made with the keywords; her friend Bob; and Foe, who is made with `foe`."""
        return self.play([self.pc(**ann), self.pc("Bob"), self.npc(**{**self._foe, **(foe or {})})])

    def play(self, cast: Cast, *steps: Step, finish: bool = True) -> fe.Game:
        """The game after a `script`, which starts from a game or from a list of characters."""
        game = cast if isinstance(cast, fe.Game) else fe.new_game(self._rules, cast, seed=1)
        return script(game, *steps, finish=finish)[0]

    def advantage(self, cast: Cast, *steps: Step) -> int:
        """The advantage of the check that the last step begins. It is negative for disadvantage."""
        _, events = script(self.play(cast, *steps[:-1]), *steps[-1:], finish=False)
        for event in events:
            if isinstance(event, fe.events.CheckBegan):
                return sum(line.amount for line in event.advantage)
        raise fe.BadValueError("The last step begins no check, so it has no advantage.")
