"""A leader helps allies, for as long as the leader's own head is up."""

from fortune_engine.flavor import Ability, Advantage, LiftCondition

LEADS = (
    Advantage(situation=["attack", "fear"], reach="allies", when="not self.has('suppressed')"),
    Ability("Rally", then=[LiftCondition("suppressed", aim="self + allies")]),
)
