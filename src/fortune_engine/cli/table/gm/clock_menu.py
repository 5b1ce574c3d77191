"""Asking for the GM's moves with clocks."""

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, allowed, ask, ask_number, ask_words, choose, pick


def ask_new_clock(game: fe.Game, size: str = "Its size") -> fe.SetClock:
    def check(name: str) -> None:
        text.to_id(name, "A clock's name")
        if any(text.match_key(clock.name) == text.match_key(name) for clock in game.clocks):
            raise fe.BadValueError(f"There is a clock called {name} already. Choose another name.")

    return fe.SetClock(ask_words("Its name", check), size=ask_number(size, 1, default=6))


def _move(game: fe.Game, clock: fe.TableClock) -> fe.Move:
    def read(answer: str) -> fe.Move:
        number = text.to_number(answer)
        stepped = max(0, min(clock.size, clock.filled + number))
        move = fe.SetClock(clock.id, filled=number if answer[0].isdecimal() else stepped)
        return allowed(game, move)

    return ask("Where it stands, or a step such as -2", read, default="+1")


def clocks(game: fe.Game) -> fe.Move:
    running = {clock.id for clock in game.clocks}
    waiting = [fe.TableClock(c.id, c.name, c.size, 0) for c in game.rules.clocks if c.id not in running]
    menu: list[Item[fe.TableClock | None]] = [
        Item(clock.name, clock, f"{clock.filled}/{clock.size}") for clock in (*game.clocks, *waiting)
    ]
    clock = pick("Which clock?", [*menu, Item("A new one", None)])
    if clock is None:
        return ask_new_clock(game)
    deeds = ["Move it", "Change its size", *(["Put it away"] if clock.id in running else [])]
    match choose(str(clock), [Item(deed, deed) for deed in deeds]):
        case "Move it":
            return _move(game, clock)
        case "Change its size":
            return fe.SetClock(clock.id, size=ask_number("Its size", 1, default=clock.size))
    return fe.RemoveClock(clock.id)
