"""Prints the wire as JSON, from which `make wire` writes the browser's types and constants."""

import json
from typing import Any

from pydantic import TypeAdapter

from wxb.core.formats.document import MAX_FILE
from wxb.core.tasks import TASKS

from . import packing
from .actions import ACTIONS
from .messages import Reply, StageRequest
from .parts.page import Parts

TRAITS = ("merges", "drawn_at_once", "only_looks", "writes")
CONSTANTS = ("OVERHANG", "UNITS", "NO_TURN", "NO_FIT")


def plain(node: Any) -> Any:
    """Rewrites a JSON Schema for the TypeScript generator: older tuples, and no titles."""
    if isinstance(node, list):
        return [plain(each) for each in node]
    if not isinstance(node, dict):
        return node
    node = {
        "items" if key == "prefixItems" else key: plain(value)
        for key, value in node.items()
        if not (key == "title" and isinstance(value, str))
    }
    return {"additionalProperties": False, **node} if "properties" in node else node


def schema() -> dict[str, Any]:
    kinds = (Parts, StageRequest, Reply, *ACTIONS.values())
    _, whole = TypeAdapter.json_schemas([(kind, "validation", TypeAdapter(kind)) for kind in kinds])
    types = whole["$defs"]
    actions = [types.pop(kind.__name__) for kind in ACTIONS.values()]
    for op, action in zip(ACTIONS, actions, strict=True):
        action["properties"] = {"op": {"const": op}, **action["properties"]}
        action["required"] = ["op", *action.get("required", [])]
    types["Action"] = {"anyOf": actions}
    types["Reply"]["properties"]["parts"] = {"tsType": "Partial<Parts>"}
    types["StageRequest"]["properties"]["actions"] = {"tsType": "Action[]"}
    return {"$defs": plain(types)}


def constants() -> dict[str, object]:
    traits = {
        trait.upper(): [op for op, kind in ACTIONS.items() if getattr(kind, trait)]
        for trait in TRAITS
    }
    others = {"TASKS": list(TASKS), "MAX_FILE": MAX_FILE}
    return traits | others | {name: getattr(packing, name) for name in CONSTANTS}


if __name__ == "__main__":
    print(json.dumps({"schema": schema(), "constants": constants()}))
