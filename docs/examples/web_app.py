"""A web API for any number of campaigns, with typed OpenAPI. Serve it with `uvicorn web_app:app`."""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field, RootModel

import fortune_engine as fe
from fortune_engine import odds

DATABASE = os.environ.get("FORTUNE_DATABASE", "web_app.db")
TABLES = """
CREATE TABLE IF NOT EXISTS seats (token PRIMARY KEY, campaign, who);
CREATE TABLE IF NOT EXISTS saves (campaign, revision, game, events, opening, UNIQUE (campaign, revision));
"""
SCHEMAS = fe.json_schema("move", "event", "view", "sheet", ref_prefix="#/components/schemas/")["$defs"]
FORMAT = max(SCHEMAS["MoveSave"]["properties"]["format"]["enum"])
STATUS = {"no-seat": 401, "wrong-seat": 403, "stale": 409}  # Any other refusal is a 422.


# Pydantic passes these four through, and the engine checks them. `Api` gives them their real schemas.
class Move(RootModel[dict[str, Any]]): ...


class Event(RootModel[dict[str, Any]]): ...


class View(RootModel[dict[str, Any]]): ...


class Sheet(RootModel[dict[str, Any]]): ...


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class FirstScene(Body):
    scene: str = Field(description="The text of a scene file.")


class Change(Body):
    revision: int = Field(description="That of the view on which this was chosen. Any other is stale.")


class NextScene(Change, FirstScene): ...


class Play(Change):
    move: Move


class Rewind(Change):
    to: int = Field(ge=0, lt=2**53, description="The revision to go back to.")


class Invitation(Body):
    who: str | None = Field(description="A PC's id or name, or null for someone who only watches.")


class Ticket(BaseModel):
    token: str = Field(description="Send it as a bearer token. It stands for one seat in one campaign.")


class Update(BaseModel):
    view: View
    events: list[Event]
    story: list[str] = Field(description="Each event as a sentence.")


class Choice(BaseModel):
    move: Move
    label: str


class Advice(Choice):
    why: str


class Problem(BaseModel):
    code: str = Field(description="A word to match on, such as `stale`.")
    message: str
    template: str = Field(description="The message with `{blanks}`, for translating.")
    fields: dict[str, int | str] = Field(description="What fills the blanks.")


class Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["components"]["schemas"] |= SCHEMAS
        return document


app = Api(
    title="Changing Fortunes",
    responses={status: {"model": Problem} for status in (*STATUS.values(), 422)},
    generate_unique_id_function=lambda route: route.name,  # A generated client names its methods by these.
    separate_input_output_schemas=False,
)
Token = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@app.exception_handler(fe.FortuneError)
def refused(request: Request, error: fe.FortuneError) -> JSONResponse:
    fields = {key: value if type(value) is int else str(value) for key, value in error.fields.items()}
    problem = Problem(code=error.code, message=str(error), template=error.template, fields=fields)
    headers = {"WWW-Authenticate": "Bearer"} if error.code == "no-seat" else None
    return JSONResponse(problem.model_dump(), STATUS.get(error.code, 422), headers)


@app.exception_handler(RequestValidationError)
def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors())
    return refused(request, fe.BadValueError(" ".join(faults), code="bad-request"))


def plain(value: fe.Move | fe.Event | fe.View | fe.Sheet) -> Any:
    """Its JSON, without the format number around it."""
    return next(body for key, body in fe.to_data(value).items() if key != "format")


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """It takes the write lock before it reads, so several processes can serve one database."""
    with closing(sqlite3.connect(DATABASE, timeout=60)) as db, db:
        db.executescript(TABLES + "BEGIN IMMEDIATE;")
        yield db


class Table:
    """One campaign, as one seat finds it."""

    def __init__(self, db: sqlite3.Connection, campaign: str, who: str, game: fe.Game, opening: str) -> None:
        self.db, self.campaign, self.who, self.game, self.opening = db, campaign, who, game, opening
        self.seat = self.seat_in(game)

    def seat_in(self, game: fe.Game) -> fe.Seat:
        """A player whose PC is not in the game only watches."""
        seats: dict[str, fe.Seat] = {each.id: each.id for each in game if not each.npc}
        return (seats | {"<gm>": fe.GM}).get(self.who, fe.AUDIENCE)

    def invite(self, who: str) -> Ticket:
        token = secrets.token_urlsafe()
        self.db.execute("INSERT INTO seats VALUES (?, ?, ?)", (token, self.campaign, who))
        return Ticket(token=token)

    def save(self, game: fe.Game, events: tuple[fe.Event, ...] = ()) -> Update:
        row = (
            self.campaign,
            game.revision,
            fe.dumps(game),
            json.dumps([*map(fe.to_data, events)]),
            self.opening,
        )
        self.db.execute("INSERT INTO saves VALUES (?, ?, ?, ?, ?)", row)
        self.game = game
        return self.update(fe.view_events(game, events, self.seat_in(game)))

    def update(self, seen: Sequence[fe.Event]) -> Update:
        view = fe.view(self.game, self.seat_in(self.game))
        return Update(view=plain(view), events=[*map(plain, seen)], story=[*map(str, seen)])


@contextmanager
def seated(token: Token, change: Change | None = None, *, gm: bool = False) -> Iterator[Table]:
    """The campaign that a token stands for. Nothing is kept unless the whole block succeeds."""
    query = "SELECT campaign, who, game, opening FROM seats JOIN saves USING (campaign) WHERE token = ?"
    with transaction() as db:
        row = db.execute(f"{query} ORDER BY revision DESC", [token and token.credentials]).fetchone()
        if not row:
            raise fe.SeatError("Send a seat's token, as `Authorization: Bearer TOKEN`.", code="no-seat")
        table = Table(db, row[0], row[1], fe.loads(row[2], expect=fe.Game), row[3])
        if gm and table.seat is not fe.GM:
            raise fe.SeatError("That is for the GM.")
        if change and change.revision != table.game.revision:
            raise fe.StaleMoveError("The game is at another revision. Look at it again, and choose anew.")
        yield table


@app.post("/campaigns", status_code=201)
def open_campaign(body: FirstScene) -> Ticket:
    """Begin a campaign with its first scene. The ticket is the GM's."""
    scene = fe.read_scene(body.scene)  # Unlike `load_scene`, it opens no file that the text names.
    with transaction() as db:
        table = Table(db, secrets.token_hex(), "<gm>", scene.new_game(), fe.dumps(scene.opening))
        table.save(table.game)
        return table.invite(table.who)


@app.post("/seats", status_code=201)
def invite(body: Invitation, token: Token) -> Ticket:
    """The GM gets a ticket to hand to a player or a watcher."""
    with seated(token, gm=True) as table:
        if body.who is not None and table.game[body.who].npc:
            raise fe.BadValueError("A seat is for a PC. NPCs are the GM's.")
        return table.invite("" if body.who is None else table.game[body.who].id)


@app.get("/view")
def look(token: Token, since: Annotated[int | None, Query(ge=0, lt=2**53)] = None) -> Update:
    """What the seat may see now, and of all that has happened after the revision `since`."""
    query = "SELECT game, events FROM saves WHERE campaign = ? AND revision > ? ORDER BY revision"
    with seated(token) as table:
        seen: list[fe.Event] = []
        for save, told in table.db.execute(query, (table.campaign, since)):
            game = fe.loads(save, table.game.rules, expect=fe.Game)
            events = (fe.from_data(each, expect=fe.Event) for each in json.loads(told))
            seen += fe.view_events(game, events, table.seat_in(game))
        return table.update(seen)


@app.get("/sheets/{who}")
def read_sheet(who: str, token: Token) -> Sheet:
    """As much of someone's sheet as the seat may read."""
    with seated(token) as table:
        return Sheet(plain(fe.sheet(table.game, who, seat=table.seat)))


@app.get("/moves")
def list_moves(token: Token) -> list[Choice]:
    """The seat's legal moves, with one target each. The GM's `start-encounter` has the scene's surprise."""
    with seated(token) as table:
        game, opening = table.game, fe.loads(table.opening, expect=fe.Move)
    moves = (opening if isinstance(m, fe.StartEncounter) else m for m in fe.legal_moves(game, table.seat))
    return [Choice(move=plain(move), label=fe.label(game, move)) for move in moves]


@app.get("/advice")
def advise(token: Token) -> list[Advice]:
    """The moves of the seat's turn or decision, best first, going only by what the seat can see."""
    with seated(token) as table:
        if table.seat == fe.AUDIENCE:
            return []
    ranked = odds.rank(table.game, table.seat, blind=True)
    return [Advice(move=plain(each.move), label=each.label, why=each.why) for each in ranked]


@app.post("/moves")
def play(body: Play, token: Token) -> Update:
    """Make a move. If the view then has something `pending`, its seat answers with one of the options."""
    with seated(token, body) as table:
        move = fe.from_data({"format": FORMAT, "move": body.move.root}, expect=fe.Move)
        return table.save(*fe.play(table.game, move, by=table.seat, policy=fe.Ask()))


@app.post("/autoplay")
def play_npcs(body: Change, token: Token) -> Update:
    """The GM lets the NPCs play themselves, until a player is needed."""
    with seated(token, body, gm=True) as table:
        game, events = odds.autoplay(table.game, [fe.GM])
        return table.save(game, events) if game.revision > body.revision else table.update([])


@app.post("/scenes")
def next_scene(body: NextScene, token: Token) -> Update:
    """The GM takes the party on to another scene."""
    with seated(token, body, gm=True) as table:
        scene = fe.read_scene(body.scene)
        table.opening = fe.dumps(scene.opening)
        return table.save(*fe.next_scene(table.game, scene, policy=fe.Ask()))


@app.post("/rewind")
def rewind(body: Rewind, token: Token) -> Update:
    """The GM takes back all that came after a revision. The revision itself keeps counting."""
    with seated(token, body, gm=True) as table:
        place = table.campaign, body.to
        row = table.db.execute("SELECT game, opening FROM saves WHERE campaign = ? AND revision = ?", place)
        if not (earlier := row.fetchone()):
            raise fe.BadValueError(f"No view of this campaign has the revision {body.to}.")
        table.db.execute("DELETE FROM saves WHERE campaign = ? AND revision > ?", place)
        table.opening = earlier[1]
        return table.save(fe.rewind(table.game, fe.loads(earlier[0], expect=fe.Game)))
