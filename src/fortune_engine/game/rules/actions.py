"""An attack or an ability that is paid for. Others may react to it before anything is drawn (X3)."""

import attrs

from fortune_engine.flavor.channels import Cue
from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.effects.secrets import come_to_nothing
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.checks import begin_check
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.game.rules.interruptions import Interrupted, opened
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as


def begin_action(
    table: Table,
    cue: Cue,
    means: Ref,
    occasion: Occasion,
    purpose: Purpose,
    advantage: int,
    situation: tuple[str, ...],
) -> None:
    """`means` is the weapon or the ability. `advantage` and `situation` are the move's."""
    if "response" in table.index.channels:
        action = Acting(occasion, cue, means, purpose, advantage, situation)
        if not opened(table, cue, occasion, action):
            action.run(table)
    else:
        _go_ahead(table, occasion, purpose, advantage, situation)


def _go_ahead(
    table: Table, occasion: Occasion, purpose: Purpose, advantage: int, situation: tuple[str, ...]
) -> None:
    if occasion.attribute:
        begin_check(table, occasion, purpose, advantage, situation=situation)
    else:
        purpose.follow(table, attrs.evolve(occasion, succeeded=True))


@saved_as("acting")
@inner_value
class Acting(Interrupted):
    """An action that waits for the reactions to its `cue`. An ability that attacks gives both cues."""

    cue: Cue
    means: Ref
    purpose: Purpose
    advantage: int
    situation: tuple[str, ...]

    @property
    def source(self) -> Ref:
        return self.means

    def turned_to(self, who: str) -> "Acting":
        return attrs.evolve(
            self, occasion=self.occasion.turned_to(who), purpose=self.purpose.aimed_at((who,))
        )

    def run(self, table: Table) -> None:
        occasion, also_attacks = self.occasion, self.cue == "ability" and self.occasion.attack
        if not can_act(table, occasion.who):
            come_to_nothing(table, occasion.who)
        elif not (also_attacks and opened(table, "attack", occasion, attrs.evolve(self, cue="attack"))):
            _go_ahead(table, occasion, self.purpose, self.advantage, self.situation)
