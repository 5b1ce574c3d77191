"""Conditions that single someone out, as a taunt does its giver, or a feint the foe whom it is against."""

from collections.abc import Callable

import attrs

from fortune_engine.game.model.character import Character, Status


def _against(status: Status) -> tuple[str, ...]:
    return status.homebrew.bonus.against if status.homebrew and status.homebrew.bonus else ()


def singled_out(sheet: Character) -> frozenset[str]:
    """The ids of all whom their conditions tell from everyone else."""
    return frozenset(
        who for status in sheet.conditions for who in (status.giver, *status.givers, *_against(status)) if who
    )


def singling_out(sheet: Character, instead: Callable[[str], str]) -> Character:
    """The sheet, with each of those ids changed."""

    def changed(status: Status) -> Status:
        held = status.homebrew
        if held and held.bonus and held.bonus.against:
            held = attrs.evolve(
                held, bonus=attrs.evolve(held.bonus, against=(instead(held.bonus.against[0]),))
            )
        giver, givers = status.giver and instead(status.giver), tuple(sorted({*map(instead, status.givers)}))
        # A probe may lack the giver, and what is bound to them would then end.
        return attrs.evolve(status, giver=giver, givers=givers, homebrew=held, by_giver=False, tie=None)

    return (
        attrs.evolve(sheet, conditions=tuple(map(changed, sheet.conditions))) if singled_out(sheet) else sheet
    )
