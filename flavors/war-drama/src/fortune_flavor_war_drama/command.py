"""A leader helps allies, for as long as the leader's own head is up."""

from fortune_engine.flavor import Ability, Advantage, Has, LiftCondition, Not

LEADS = (
    Advantage(situation=["attack", "fear"], reach="allies", when=Not(Has("suppressed"))),
    Ability("Rally", then=[LiftCondition("suppressed"), LiftCondition("suppressed", aim="allies")]),
)
