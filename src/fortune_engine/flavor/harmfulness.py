"""Whether consequences can do harm to whoever they are aimed at (H1)."""

from collections.abc import Iterable

from fortune_engine.flavor import consequences as kinds
from fortune_engine.flavor.action_consequences import Flee, MakeAttack
from fortune_engine.flavor.boosts import Boost
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.content import Condition, Content, Counter, HealingMethod
from fortune_engine.flavor.effects import Effect
from fortune_engine.flavor.formulas import tree_of
from fortune_engine.flavor.modifiers import Modifier
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.sheet_consequences import Gain, Loot, Lose, TakeControl, Transform
from fortune_engine.flavor.triggers import On, Trigger


def can_harm(rules: Rulebook, method: HealingMethod) -> bool:
    """Whether a healing can hurt, kill or weaken its patient, on any branch, at once or later."""
    consequences = parts((method.then, method.otherwise), Consequence)
    return harms(
        rules, (each for each in consequences if each.aim.among - {"self", "allies", "actor"}), method
    )


def harms(
    rules: Rulebook, consequences: Iterable[Consequence], source: Content, seen: tuple[Content, ...] = ()
) -> bool:
    """Whether any of them can hurt, kill or weaken whom it affects, at once or later."""
    for consequence in consequences:
        brought: Content | None = None
        match consequence:
            case (
                kinds.DealHarm()
                | kinds.Slay()
                | kinds.Drain()
                | Lose()
                | Loot()
                | TakeControl()
                | MakeAttack()
                | Flee()
                | Transform()
            ):
                return True
            case Boost(reach="self") if -1 in consequence._modifier._gains:
                return True
            case Gain(hindrance=str()):
                return True
            case kinds.AddCondition(condition=name):
                brought = rules._meant(Condition, name, source.flavor)
            case kinds.MoveCounter(counter=name, change=change, to=to) if (
                tree_of(change if to is None else to).span[1] > 0
            ):
                brought = rules._meant(Counter, name, source.flavor)
        if brought and brought not in seen and _afflicts(rules, brought, (*seen, brought)):
            return True
    return False


def _afflicts(rules: Rulebook, content: Content, seen: tuple[Content, ...]) -> bool:
    def hurts(effect: Effect) -> bool:
        if isinstance(effect, On):
            own = (each for each in parts(effect.then, Consequence) if "self" in each.aim.among)
            return harms(rules, own, content, seen)
        if isinstance(effect, Modifier):
            # A counter may hinder only while it is low, so that raising it is a help.
            counts = isinstance(content, Condition) or effect._channel == "damage-taken"
            return (
                counts
                and "self" in effect.reach.among
                and -1 in effect._gains
                and effect._channel != "immunity"
            )
        # There is no telling what a trigger of a flavor's own will do.
        return isinstance(effect, Trigger)

    if isinstance(content, Condition) and (content.wound or content.helpless):
        return True
    return any(map(hurts, content.effects))
