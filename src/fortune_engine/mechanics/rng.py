"""The generator: a key and a counter, through keyed BLAKE2b."""

import secrets
from hashlib import blake2b

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.mechanics.validation import brief

Seed = int | str | bytes

KEY_BYTES = 16
_BLOCK = 1 << 512


def _key_of(seed: Seed | None) -> bytes:
    if seed is None:
        return secrets.token_bytes(KEY_BYTES)
    if seed in ("", b""):
        raise BadValueError(
            "The seed is empty, so anyone could foresee the cards. Leave it out, or give one."
        )
    if type(seed) is int:
        material = b"int:" + format(seed, "x").encode()
    elif isinstance(seed, str):
        material = b"str:" + seed.encode(errors="surrogatepass")
    elif isinstance(seed, bytes):
        material = b"bytes:" + seed
    else:
        raise BadValueError(f"A seed must be a whole number, text or bytes, not a {type(seed).__name__}.")
    return blake2b(material, digest_size=KEY_BYTES).digest()


@attrs.frozen(slots=False, init=False, repr=False)
class Rng:
    """A random generator as a value. One seed gives the same numbers on every Python version.

    With no seed it takes a secret one from the operating system, and past draws then tell nothing of
    later ones. A small seed such as 7 can be guessed, so use one only to replay or to test.
    """

    _key: bytes
    _counter: int

    def __init__(self, seed: Seed | None = None) -> None:
        self.__attrs_init__(_key_of(seed), 0)

    def __repr__(self) -> str:
        return "Rng(<hidden>)"

    def below(self, bound: int) -> tuple[int, "Rng"]:
        """A number from 0 to `bound - 1`, each as likely, and the generator to use next."""
        if type(bound) is not int or bound < 1:
            raise BadValueError(f"The bound must be a whole number above 0, not {brief(bound)}.")
        counter, bits, span = self._counter, 0, _BLOCK
        while True:
            block = int.from_bytes(blake2b(counter.to_bytes(16), key=self._key).digest())
            counter, bits = counter + 1, bits * _BLOCK + block if bits else block
            if span <= bound:
                span *= _BLOCK
            # Bits past the last whole multiple of the bound would favour low numbers, so they are redrawn.
            elif bits - (number := bits % bound) <= span - bound:
                return number, restore(self._key, counter)
            else:
                bits, span = 0, _BLOCK


def restore(key: bytes, counter: int) -> Rng:
    """The generator with this key and counter. `Rng(seed)` always starts the counter at 0."""
    rng = object.__new__(Rng)
    rng.__attrs_init__(key, counter)
    return rng
