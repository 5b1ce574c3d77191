"""Asking for the GM's moves with clocks."""

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.prompts import Item, allowed, ask, ask_number, ask_words, choose, pick
from fortune_engine.cli.table.display.overview import clock_label

USUAL_SIZE = 6


def ask_clock_name(game: fe.Game) -> str:
    def check(name: str) -> None:
        text.to_id(name, "A clock's name")
        if any(text.match_key(clock.name) == text.match_key(name) for clock in game.clocks):
            raise fe.BadValueError(f"There is a clock called {name} already. Choose another name.")

    return ask_words("Its name", check)


def _new_clock(game: fe.Game) -> fe.Move:
    name = ask_clock_name(game)

    def read(answer: str) -> fe.Move:
        size, secret, rest = answer.lower().partition("secret")
        number = text.to_number((size + rest).strip(" ,") or str(USUAL_SIZE), low=1)
        return fe.SetClock(name, size=number, secret=bool(secret))

    return ask('Its size (add "secret" to hide it from the players)', read, default=str(USUAL_SIZE))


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
        Item(clock.name, clock, f"{clock.filled}/{clock.size}{', secret' if clock.secret else ''}")
        for clock in (*game.clocks, *waiting)
    ]
    clock = pick("Which clock?", [*menu, Item("A new one", None)])
    if clock is None:
        return _new_clock(game)
    deeds = ["Move it", "Change its size", *(["Put it away"] if clock.id in running else [])]
    deeds.append("Show it to the players" if clock.secret else "Keep it secret")
    match choose(clock_label(clock), [Item(deed, deed) for deed in deeds]):
        case "Move it":
            return _move(game, clock)
        case "Change its size":
            return fe.SetClock(clock.id, size=ask_number("Its size", 1, default=clock.size))
        case "Put it away":
            return fe.RemoveClock(clock.id)
    return fe.SetClock(clock.id, secret=not clock.secret)
