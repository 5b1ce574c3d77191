"""Write the two generated schemas to `docs/reference/`. Run it after changing a saved class or a flavor's."""

import json
from pathlib import Path

import fortune_engine as fe
from fortune_engine.flavor import flavor_schema
from fortune_engine.storage.formats import FORMAT

if __name__ == "__main__":
    folder = Path(__file__).parents[1] / "docs/reference"
    for name, schema in {f"save-format-{FORMAT}": fe.json_schema(), "flavor": flavor_schema()}.items():
        (folder / f"{name}.schema.json").write_text(json.dumps(schema, indent=2) + "\n", "utf-8")
