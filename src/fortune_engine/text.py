"""Reading what people type, and writing what they read, as the engine itself does. This is `fe.text`."""

from fortune_engine.errors import printable
from fortune_engine.mechanics.names import bare, match_key, spoken, to_id
from fortune_engine.mechanics.validation import brief
from fortune_engine.mechanics.wording import counted, listed
from fortune_engine.reading.typed_by_hand import to_number

__all__ = ["bare", "brief", "counted", "listed", "match_key", "printable", "spoken", "to_id", "to_number"]
