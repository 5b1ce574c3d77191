"""A web API for any number of campaigns, with typed OpenAPI. Serve it with `uvicorn web_app:app`."""

import os
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field, RootModel

import fortune_engine as fe
from fortune_engine import odds

DATABASE = os.environ.get("FORTUNE_DATABASE", "web_app.db")
TABLES = """
CREATE TABLE IF NOT EXISTS seats (token PRIMARY KEY, campaign, who);
CREATE TABLE IF NOT EXISTS games (campaign PRIMARY KEY, start, game);
CREATE TABLE IF NOT EXISTS log (campaign, revision, entry, UNIQUE (campaign, revision));
"""
SCHEMAS = fe.json_schema("move", "event", "view", "sheet", ref_prefix="#/components/schemas/")["$defs"]
FORMAT = max(SCHEMAS["MoveSave"]["properties"]["format"]["enum"])
LARGEST_BODY = 2_000_000
STALE = "The game is at another revision. Look at it again, and choose anew."
STATUS = {"no-seat": 401, "wrong-seat": 403, "stale": 409, "too-large": 413}  # Any other refusal is a 422.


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


@app.middleware("http")
async def limit_size(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
    if "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        return refused(request, fe.LimitError("Send at most 2 MB, with a Content-Length.", code="too-large"))
    return await go_on(request)


def plain(value: fe.Move | fe.Event | fe.View | fe.Sheet) -> Any:
    """Its JSON, without the format number around it."""
    return next(body for key, body in fe.to_data(value).items() if key != "format")


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(DATABASE, timeout=60)) as db, db:
        yield db.executescript(TABLES).connection


def invitation(db: sqlite3.Connection, campaign: str, who: str) -> Ticket:
    db.execute("INSERT INTO seats VALUES (?, ?, ?)", (token := secrets.token_urlsafe(), campaign, who))
    return Ticket(token=token)


class Table:
    """The campaign that a token stands for, as its seat finds it."""

    def __init__(self, token: Token, change: Change | None = None, *, gm: bool = False) -> None:
        query = "SELECT campaign, who, start, game FROM seats JOIN games USING (campaign) WHERE token = ?"
        with database() as db:
            if not (row := db.execute(query, [token and token.credentials]).fetchone()):
                raise fe.SeatError("Send a seat's token, as `Authorization: Bearer TOKEN`.", code="no-seat")
        self.campaign, who, self.start, save = row
        self.game = fe.loads(save, expect=fe.Game)
        # A player whose PC has left the game only watches.
        seats: dict[str, fe.Seat] = {each.id: each.id for each in self.game if not each.npc}
        self.seat = (seats | {"<gm>": fe.GM}).get(who, fe.AUDIENCE)
        if gm and self.seat is not fe.GM:
            raise fe.SeatError("That is for the GM.")
        if change and change.revision != self.game.revision:
            raise fe.StaleMoveError(STALE)

    def log(self, after: int | None, last: int) -> list[fe.LogEntry]:
        query = (
            "SELECT entry FROM log WHERE campaign = ? AND ? < revision AND revision <= ? ORDER BY revision"
        )
        with database() as db:
            return [
                fe.loads(row, expect=fe.LogEntry)
                for (row,) in db.execute(query, (self.campaign, after, last))
            ]

    def save(self, game: fe.Game) -> Update:
        """The log takes each revision once, so of two requests at one time, the second is stale."""
        if game is self.game:
            return self.update([])
        save, row = fe.dumps(game), (self.campaign, game.revision, fe.dumps(game.latest))
        with database() as db:
            if not db.execute("INSERT OR IGNORE INTO log VALUES (?, ?, ?)", row).rowcount:
                raise fe.StaleMoveError(STALE)
            db.execute("UPDATE games SET game = ? WHERE campaign = ?", (save, self.campaign))
        self.game = game
        return self.update([game.latest])

    def update(self, entries: Sequence[fe.LogEntry]) -> Update:
        seen = [event for entry in entries for event in entry.seen_by(self.seat)]
        view = fe.view(self.game, self.seat)
        return Update(view=plain(view), events=[*map(plain, seen)], story=[*map(str, seen)])


@app.post("/campaigns", status_code=201)
def open_campaign(body: FirstScene) -> Ticket:
    """Begin a campaign with its first scene. The ticket is the GM's."""
    scene = fe.read_scene(body.scene)  # Unlike `load_scene`, it opens no file that the text names.
    campaign, save = secrets.token_hex(), fe.dumps(scene.new_game())
    with database() as db:
        db.execute("INSERT INTO games VALUES (?, ?, ?)", (campaign, save, save))
        return invitation(db, campaign, "<gm>")


@app.post("/seats", status_code=201)
def invite(body: Invitation, token: Token) -> Ticket:
    """The GM gets a ticket to hand to a player or a watcher."""
    table = Table(token, gm=True)
    if body.who is not None and table.game[body.who].npc:
        raise fe.BadValueError("A seat is for a PC. NPCs are the GM's.")
    with database() as db:
        return invitation(db, table.campaign, "" if body.who is None else table.game[body.who].id)


@app.get("/view")
def look(token: Token, since: Annotated[int | None, Query(ge=0, lt=2**53)] = None) -> Update:
    """What the seat may see now, and of all that has happened after the revision `since`."""
    table = Table(token)
    return table.update(table.log(since, table.game.revision))


@app.get("/sheets/{who}")
def read_sheet(who: str, token: Token) -> Sheet:
    """As much of someone's sheet as the seat may read."""
    table = Table(token)
    return Sheet(plain(fe.sheet(table.game, who, seat=table.seat)))


@app.get("/moves")
def list_moves(token: Token) -> list[Choice]:
    """The seat's legal moves, with one target each."""
    table = Table(token)
    return [
        Choice(move=plain(m), label=fe.label(table.game, m)) for m in fe.legal_moves(table.game, table.seat)
    ]


@app.get("/advice")
def advise(token: Token) -> list[Advice]:
    """The moves of the seat's turn or decision, best first, going only by what the seat can see."""
    table = Table(token)
    return [Advice(move=plain(r.move), label=r.label, why=r.why) for r in odds.rank(table.game, table.seat)]


@app.post("/moves")
def play(body: Play, token: Token) -> Update:
    """Make a move. If the view then has something `pending`, its seat answers with one of the options."""
    table, move = Table(token, body), fe.from_data({"format": FORMAT, "move": body.move.root}, expect=fe.Move)
    return table.save(fe.play(table.game, move, by=table.seat, policy=fe.Ask())[0])


@app.post("/autoplay")
def play_npcs(body: Change, token: Token) -> Update:
    """The GM lets the NPCs play themselves, until a player is needed."""
    table = Table(token, body, gm=True)
    return table.save(odds.autoplay(table.game, [fe.GM])[0])


@app.post("/scenes")
def next_scene(body: NextScene, token: Token) -> Update:
    """The GM takes the party on to another scene."""
    table = Table(token, body, gm=True)
    return table.save(fe.next_scene(table.game, fe.read_scene(body.scene), policy=fe.Ask())[0])


@app.post("/rewind")
def rewind(body: Rewind, token: Token) -> Update:
    """The GM takes back all that came after a revision. The log tells of that, and loses nothing."""
    table = Table(token, body, gm=True)
    earlier = fe.replay(fe.loads(table.start, expect=fe.Game), table.log(0, body.to))
    if earlier.revision != body.to:
        raise fe.BadValueError(f"No view of this campaign has the revision {body.to}.")
    return table.save(fe.rewind(table.game, earlier))
