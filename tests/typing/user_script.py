"""What a tool author, a flavor author and a designer might write. No expression here may be `Any`."""

import sys
from fractions import Fraction

import attrs

import fortune_engine as fe
from fortune_engine import flavor, odds, testing


@attrs.frozen  # type: ignore[misc]  # This `Any` is in attrs' own signature.
class Grudge(flavor.Modifier):
    stat = "damage"

    def adjust(self, context: flavor.Context) -> int:
        return int(context.who.health < context.who.max_health and context.who.fortune.bad > 0)

    def describe(self) -> str:
        return "+1 damage while hurt and unlucky"


@flavor.hookimpl
def fortune_flavor() -> flavor.Flavor:
    return flavor.Flavor("feuds", "Feuds", renamed={"spite": "grudge"})


@flavor.hookimpl
def fortune_edges() -> list[flavor.Edge]:
    bite = flavor.On("hit-taken", [flavor.DealHarm(aim="target")], when=flavor.Not(flavor.Unhurt()))
    return [flavor.Edge("grudge", "Grudge", effects=[Grudge(situation="close"), bite])]


def careful(game: fe.Game) -> fe.Move | None:
    return fe.Accept() if isinstance(game.pending, fe.Decision) and game.pending.succeeded else None


def health(game: fe.Game) -> int:
    return game["orc"].health


house_rules = fe.HouseRules(ties_succeed=True, deck=[-1, -1, 1, 1, 2])
rules = fe.load_rules(house_rules=house_rules, plugins=[sys.modules[__name__]])
shy = fe.Homebrew("Shy", "talking")
ann = fe.create_character(rules, "Ann", tough=2, quick=2, smart=2, luck=42, edge="grudge", hindrance=shy)
game = fe.new_game(rules, [ann, fe.create_npc(rules, "Orc", gear=["club"])], seed=7)

attack = fe.Attack("ann", "orc")
left: Fraction = odds.move(game, attack, policy=fe.Spend(luck_points=True)).map(health).mean()
wins: Fraction = odds.fight(game, tactics=odds.weakest_foe, tolerance=1e-3).players
estimate = odds.simulate(game, runs=10, seed=1)
low, high = estimate.interval(estimate.down["ann"])

policies: dict[fe.Seat, fe.Policy] = {"ann": careful, fe.GM: fe.Spend()}
game, events = fe.play(game, attack, by="ann", revision=game.revision, policy=policies)
while isinstance(game.pending, fe.Decision):
    best: fe.Move = odds.advise(game, value=health)[0].move
    game, more = fe.play(game, game.pending.options[0].move)
lines: list[str] = [fe.markdown(event) for event in fe.view_events(game, events, "ann")]
cards = [event.cards for event in events if isinstance(event, fe.events.CardsDrawn)]

game = fe.loads(fe.dumps(game), rules, expect=fe.Game)
rating: int | None = rules.find("gear", game["orc"].gear[0].gear).rating
refusal: fe.FortuneError | None = fe.why_not(game, fe.Redraw())
drawn, rng = fe.draw(fe.Rng(1), 3, advantage=1)
fortune: int = fe.earn_fortune(fe.Fortune(), drawn.net).good
degrees: int = fe.resolve_d100(37, 50 + fe.DIFFICULTIES["hard"], ann.luck).degrees
game, events = testing.script(game, fe.Check("orc", "tough"), [1])
print(len(lines) > 0, len(cards) > 0, rating)
