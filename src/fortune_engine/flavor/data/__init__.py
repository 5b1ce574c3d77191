"""Flavors as plain files."""


def load_flavor(path: str) -> object:
    raise NotImplementedError


def read_flavor(text: str) -> object:
    raise NotImplementedError


def flavor_schema() -> dict[str, object]:
    raise NotImplementedError
