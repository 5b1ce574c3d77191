"""Nobody is badly hurt."""

import attrs

from fortune_engine.flavor import Context, Modifier, On, RestoreHealth


@attrs.frozen
class OnlyBruises(Modifier):
    """Cuts a hit down to `most` damage. Worn armor and a soak then come off what is left."""

    stat = "armor"

    most: int = 2

    def adjust(self, context: Context) -> int:
        return max(0, context.damage - self.most)

    def describe(self) -> str:
        return f"no hit deals you more than {self.most} damage"


NEVER_BADLY_HURT = (OnlyBruises(), On("encounter-end", [RestoreHealth(1)], when="self.health <= 0"))
