"""Discord's side of the wire, for the example bot. All of discord.py is real but its HTTP session and socket.

It refuses what Discord would refuse: a message, a button or a suggestion past its limits, a command that was
never registered, and a second answer to one interaction.
"""

import asyncio
import json
import runpy
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import SimpleNamespace

BOT = Path(__file__).parents[1] / "docs" / "examples" / "discord_bot.py"
EPHEMERAL = 64
COMMAND, PRESS, TYPING = 2, 3, 4
SAY, THINK, WAIT, EDIT, SUGGEST = 4, 5, 6, 7, 8


def person(name):
    return {"id": str(int.from_bytes(name.encode())), "username": name, "discriminator": "0", "avatar": None}


@dataclass
class Message:
    """`reader` is the only user who sees it, or `None` for the whole channel."""

    channel: int
    reader: str | None
    data: dict

    @property
    def text(self):
        """As it is shown, without escapes."""
        return self.data["content"].replace("\\", "").replace("\u200b", "").replace("  \n", "\n")

    @property
    def buttons(self):
        return {
            each["label"]: each["custom_id"] for row in self.data["components"] for each in row["components"]
        }


class Discord:
    def __init__(self, runner):
        self.runner, self.ids = runner, count(1_000)
        self.messages, self.files, self.interactions, self.commands = [], {}, {}, {}
        self.bot, self.may_post = None, True

    def start(self):
        """Run the bot's file afresh, as a new process would, and log in."""
        self.stop()
        self.bot = SimpleNamespace(**runpy.run_path(str(BOT)))
        self.runner.run(self.bot.client.login("token"))

    def stop(self):
        if self.bot:
            self.runner.run(self.bot.client.close())

    # What users do. Each returns the messages that it brought.

    def command(self, user, name, channel=1, **options):
        return self.send(self.typed(COMMAND, user, name, channel, options))

    def suggestions(self, user, name, **options):
        interaction = self.typed(TYPING, user, name, 1, options)
        self.send(interaction)
        return {each["name"]: each["value"] for each in self.interactions[interaction["token"]].choices}

    def press(self, user, message, label):
        return self.send(self.pressing(user, message, label))

    def pressing(self, user, message, label):
        assert message.reader in (None, user)
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return self.interaction(PRESS, user, message.channel, data, message)

    def typed(self, kind, user, name, channel, options):
        declared = {option["name"]: option for option in self.commands[name]["options"]}
        data = {"id": "1", "name": name, "type": 1, "options": [], "resolved": {"attachments": {}}}
        for key, value in options.items():
            if isinstance(value, Path):
                url, id = f"attachment:{value}", str(next(self.ids))
                self.files[url] = value.read_bytes()
                file = {"id": id, "size": value.stat().st_size, "filename": value.name}
                data["resolved"]["attachments"][id] = file | {"url": url, "proxy_url": url}
                value = id
            assert kind == COMMAND or declared[key]["autocomplete"]
            option = {"name": key, "type": declared[key]["type"], "value": value, "focused": kind == TYPING}
            data["options"].append(option)
        return self.interaction(kind, user, channel, data)

    def interaction(self, kind, user, channel, data, message=None):
        id = str(next(self.ids))
        self.interactions[id] = SimpleNamespace(user=user, channel=channel, message=message, answer=None)
        envelope = {"version": 1, "application_id": "7", "guild_id": "9", "attachment_size_limit": 10_000_000}
        return envelope | {
            "id": id,
            "token": id,
            "type": kind,
            "data": data,
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": {"user": person(user), "roles": [], "flags": 0},
            **({"message": json.loads(json.dumps(message.data))} if message else {}),
        }

    def send(self, *interactions):
        """Deliver them all at one moment, and wait until the bot has nothing left to do."""

        async def deliver():
            for each in interactions:
                self.bot.client._connection.parsers["INTERACTION_CREATE"](each)
            while busy := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait_for(asyncio.gather(*busy), 60)

        before, sent = len(self.messages), time.monotonic()
        self.runner.run(deliver())
        for each in interactions:
            state = self.interactions[each["token"]]
            assert state.answer not in (None, THINK), "The user is left waiting."
            state.delay = state.answered - sent
        return self.messages[before:]

    # What the bot asks of Discord. These three stand for aiohttp's session.

    @asynccontextmanager
    async def request(self, method, url, data=None, **_):
        await asyncio.sleep(0)
        body = self.route(method, url.partition("/api/v10/")[2].split("/"), data and json.loads(data))

        async def text(encoding):
            return json.dumps(body or {"code": 50013, "message": "Missing Permissions"})

        status, reason = (403, "Forbidden") if body is None else (200, "OK")
        yield SimpleNamespace(
            status=status, reason=reason, headers={"content-type": "application/json"}, text=text
        )

    @asynccontextmanager
    async def get(self, url):
        async def read():
            return self.files[url]

        yield SimpleNamespace(status=200, read=read)

    async def close(self):
        pass

    def route(self, method, path, body):
        match method, *path:
            case "GET", "users", "@me":
                return person("bot")
            case "GET", "oauth2", "applications", "@me":
                words = dict.fromkeys(["name", "description", "icon", "verify_key"], "")
                return words | {
                    "id": "7",
                    "owner": person("gil"),
                    "bot_public": 0,
                    "bot_require_code_grant": 0,
                }
            case "PUT", "applications", "7", "commands":
                assert all(len(command["description"]) <= 100 for command in body)
                self.commands = {command["name"]: command for command in body}
                return [command | {"id": "1", "application_id": "7"} for command in body]
            case "POST", "interactions", _, token, "callback":
                self.answer(self.interactions[token], body["type"], body.get("data", {}))
                return {"interaction": {"id": token}}
            case "POST", "webhooks", "7", token:
                state = self.interactions[token]
                assert state.answer, "A follow-up needs an answer first."
                if state.answer == THINK:
                    state.answer, body["flags"] = SAY, state.flags
                return self.post(state.channel, state.user, body)
            case "POST", "channels", channel, "messages":
                return self.post(int(channel), None, body) if self.may_post else None
        raise AssertionError(f"Discord has no {method} {path}.")

    def answer(self, state, kind, data):
        assert state.answer is None, "An interaction takes one answer."
        state.answer, state.answered, state.flags = kind, time.monotonic(), data.get("flags", 0)
        if kind == SAY:
            self.post(state.channel, state.user, data)
        elif kind == EDIT:
            state.message.data |= data
        elif kind == SUGGEST:
            state.choices = data["choices"]
            assert len(state.choices) <= 25
            assert all(1 <= len(each[key]) <= 100 for each in state.choices for key in ("name", "value"))

    def post(self, channel, user, body):
        rows = body.get("components", [])
        buttons = [button for row in rows for button in row["components"]]
        assert 0 < len(body["content"].encode("utf-16-le")) // 2 <= 2_000
        assert body["allowed_mentions"]["parse"] == []
        assert len(rows) <= 5
        assert all(len(row["components"]) <= 5 for row in rows)
        assert all(len(each["label"]) <= 80 and len(each["custom_id"]) <= 100 for each in buttons)
        assert len({each["custom_id"] for each in buttons}) == len(buttons)
        data = {"id": str(next(self.ids)), "channel_id": str(channel), "author": person("bot"), "type": 0}
        data |= {"content": body["content"], "components": rows, "flags": body.get("flags", 0)}
        self.messages.append(Message(channel, user if data["flags"] & EPHEMERAL else None, data))
        return data
