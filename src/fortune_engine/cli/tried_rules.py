"""`--house-rule`: one question, without some house rules and with them."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from typer import Option

import fortune_engine as fe
from fortune_engine import odds, text

HouseRule = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Answer without this house rule, and with it. It can be repeated."),
]


class Ruleset(NamedTuple):
    """One way to ask the question. `on` is `None` if no house rule is being tried."""

    label: str
    on: bool | None
    settings: dict[str, Any]

    def applied(self, found: fe.Scene | fe.Game) -> fe.Scene | fe.Game:
        return odds.with_house_rules(found, **self.settings) if self.settings else found

    def game(self, found: fe.Scene | fe.Game) -> fe.Game:
        return under if isinstance(under := self.applied(found), fe.Game) else under.new_game(seed=0)

    @property
    def data(self) -> dict[str, object]:
        return {} if self.on is None else {"house_rule": self.on}


AS_WRITTEN = Ruleset("", None, {})


def rulesets(typed: Sequence[str] | None) -> tuple[Ruleset, ...]:
    """Each is read as a line of a scene's [house_rules], and a bare name is switched on."""
    if not typed:
        return (AS_WRITTEN,)
    lines = (
        f"{text.to_id(name)} = {value or 'true'}" for name, _, value in (t.partition("=") for t in typed)
    )
    scene = fe.read_scene(
        "\n".join(["npcs = { name = 'Anyone' }", "[house_rules]", *lines]), name="--house-rule"
    )
    usual, tried = (
        {name: getattr(rules, name) for name in scene.stated}
        for rules in (fe.HouseRules(), scene.rules.house_rules)
    )
    names = text.listed(scene.stated)
    if usual == tried:
        raise fe.BadValueError(f"--house-rule: That leaves {names} as usual, so there is nothing to compare.")
    return Ruleset(f"without {names}", False, usual), Ruleset(f"with {names}", True, tried)
