"""A chat-style table server. All its state is in SQLite, so any number of processes can serve it.

Run `python table_server.py DATABASE SCENE`, and type lines of `TABLE USER COMMAND`.
"""

import sqlite3
import sys
from collections.abc import Iterable

import fortune_engine as fe

HELP = "Commands: open, seat USER WHO, policy NAME, look, undo, reseed, start, pass, "
HELP += "attack WHO TARGET, check WHO ATTRIBUTE, press REVISION NUMBER."
POLICIES: dict[str, fe.Policy] = {
    "ask": lambda game: None,
    "hoard": fe.Spend(),
    "spend": fe.Spend(redraw=True, soak=True, luck_points=True, gm=True),
}
# A seat's `who` is a character's id, or '' for the GM. A table's last save is its game.
SCHEMA = """
CREATE TABLE IF NOT EXISTS seats (tbl, user, who, policy DEFAULT 'ask', PRIMARY KEY (tbl, user));
CREATE TABLE IF NOT EXISTS saves (id INTEGER PRIMARY KEY, tbl, save);
CREATE INDEX IF NOT EXISTS saves_by_table ON saves (tbl);
"""

Replies = dict[str, list[str]]  # Lines of Markdown, for each user to read in private.


class Server:
    def __init__(self, database: str, scene: fe.Scene, seed: int | None = None) -> None:
        self.db = sqlite3.connect(database, timeout=60, isolation_level=None)
        self.db.executescript(SCHEMA)
        self.scene, self.seed = scene, seed

    def handle(self, table: str, user: str, text: str) -> Replies:
        """One message is one transaction. It takes the write lock before it reads, so no move is lost."""
        try:
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                return self._command(table, user, text.split())
        except fe.FortuneError as error:
            return {user: [fe.markdown(error)]}

    def _command(self, table: str, user: str, words: list[str]) -> Replies:
        seats = self._seats(table)
        if words == ["open"] and not seats:
            self._sql("INSERT INTO seats (tbl, user, who) VALUES (?, ?, '')", table, user)
            return self._publish(table, self.scene.new_game(seed=self.seed))
        if user not in seats:
            return {user: ["You have no seat here. Ask the GM, or open a new table."]}
        seat, game = seats[user], self.game(table)
        match words:
            case ["look"]:
                return {user: look(fe.view(game, seat))}
            case ["policy", name] if name in POLICIES:
                self._sql("UPDATE seats SET policy = ? WHERE tbl = ? AND user = ?", name, table, user)
                return {user: [f"Your policy is now: {name}."]}
            case ["seat" | "undo", *_] if seat is not fe.GM:
                return {user: ["That is for the GM."]}
            case ["seat", guest, name] if guest not in seats:
                self._sql("INSERT INTO seats (tbl, user, who) VALUES (?, ?, ?)", table, guest, game[name].id)
                return {guest: look(fe.view(game, name))}
            case ["undo"]:
                last = self._sql("SELECT id FROM saves WHERE tbl = ? ORDER BY id DESC LIMIT 2", table)
                if len(last) < 2:
                    return {user: ["There is nothing to undo."]}
                earlier = self.game(table, back=1)
                self._sql("DELETE FROM saves WHERE id IN (?, ?)", last[0][0], last[1][0])
                return self._publish(table, fe.rewind(game, earlier))
        move, revision = parse(words, game, self.scene)
        if move is None:
            return {user: [HELP]}
        rows = self._sql("SELECT user, policy FROM seats WHERE tbl = ?", table)
        policies = {seats[each]: POLICIES[name] for each, name in rows}
        return self._publish(table, *fe.play(game, move, by=seat, revision=revision, policy=policies))

    def game(self, table: str, back: int = 0) -> fe.Game:
        rows = self._sql("SELECT save FROM saves WHERE tbl = ? ORDER BY id DESC LIMIT ?, 1", table, back)
        return fe.loads(rows[0][0], self.scene.rules, expect=fe.Game)

    def _publish(self, table: str, game: fe.Game, events: tuple[fe.Event, ...] = ()) -> Replies:
        """Save the game, and tell each seat what it may know."""
        self._sql("INSERT INTO saves (tbl, save) VALUES (?, ?)", table, fe.dumps(game))
        return {
            user: [*map(fe.markdown, fe.view_events(game, events, seat)), *look(fe.view(game, seat))]
            for user, seat in self._seats(table).items()
        }

    def _seats(self, table: str) -> dict[str, fe.Seat]:
        rows = self._sql("SELECT user, who FROM seats WHERE tbl = ?", table)
        return {user: who or fe.GM for user, who in rows}

    def _sql(self, query: str, *values: str | int) -> list[tuple[str, ...]]:
        rows: list[tuple[str, ...]] = self.db.execute(query, values).fetchall()
        return rows


def parse(words: list[str], game: fe.Game, scene: fe.Scene) -> tuple[fe.Move | None, int | None]:
    """The move that a message asks for and, for a button, the revision that it was shown at."""
    match words:
        case ["attack", who, target]:
            return fe.Attack(who, target), None
        case ["check", who, attribute]:
            return fe.Check(who, attribute), None
        case ["press", shown, number] if shown.isdecimal() and len(shown) < 20:
            options = game.pending.options if isinstance(game.pending, fe.Decision) else ()
            moves = {str(place): option.move for place, option in enumerate(options, 1)}
            # An old button may match no option now. Its revision has it refused as stale.
            return moves.get(number, None if int(shown) == game.revision else fe.Accept()), int(shown)
    plain = {"start": scene.opening, "pass": fe.EndTurn(), "reseed": fe.Reseed()}
    return plain.get(" ".join(words)), None


def look(view: fe.View) -> list[str]:
    """Built from a view and never from the game, so it cannot leak."""
    name = {each.id: fe.text.printable(view.name_of(each.id)) for each in view}
    cast = [f"{name[each.id]} {each.health}/{each.max_health}" for each in view.characters]
    cast += [f"{name[each.id]} ({'standing' if each.standing else 'down'})" for each in view.others]
    lines = [fe.markdown(", ".join(cast))]
    if isinstance(view.pending, fe.Decision):
        lines.append(fe.markdown(view.pending))
        for number, option in enumerate(view.pending.options, 1):
            lines.append(f"`press {view.revision} {number}` {fe.markdown(option)}")
    elif view.turn:
        lines.append(fe.markdown(f"{name[view.turn]} is next."))
    return lines


def main(database: str, scene: str) -> None:
    server = Server(database, fe.load_scene(scene))
    lines: Iterable[str] = sys.stdin
    for line in lines:
        table, user, text = [*line.split(maxsplit=2), "", "", ""][:3]
        for reader, replies in server.handle(table, user, text).items():
            for reply in replies:
                print(f"{table} {reader}: {reply}")
        print(flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: python table_server.py DATABASE SCENE")
    main(sys.argv[1], sys.argv[2])
