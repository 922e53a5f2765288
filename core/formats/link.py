"""A scene as a short text for an address: the version, a dot, and deflated JSON in base64url."""

import base64
import json
import zlib
from itertools import accumulate
from typing import Any

import numpy as np

from ..arrays import Array
from ..data.datasets import generate
from ..edits import held_ids
from ..models import MODELS, Menu
from ..params import Spec
from ..points import Changes, Points
from ..refusal import Refusal
from ..scene import Scene
from .document import (
    VERSION,
    Coordinate,
    Id,
    Label,
    PerPoint,
    PointRow,
    SceneHeader,
    Strict,
    check_version,
    from_rows,
    from_version_1,
)
from .shape import parsed_json

MAX_LENGTH = 4000  # longer addresses are cut off by mail and chat programs
MAX_UNPACKED = 4_000_000

# Preset dictionaries for deflate. Saved links depend on them, so not one byte may change.
FIRST_DICTIONARY = (
    b'"regression""linear-regression""polynomial""perceptron""least-squares""layers":"activation":'
    b'"rate":"epochs":"kernel":"rbf","gamma":0.5,"degree":3,"coef0":1.0,"C":"inf""spot":null},true,'
    b'{"task":"classification","panels":[{"name":"logistic","settings":{"kernel":"linear","C":1.0}},'
    b'{"name":"svm","settings":{"kernel":"linear","C":1.0}}],"dataset":{"name":"tug","settings":'
    b'{"size":100,"noise":1.0,"seed":0}},"perturbation":{"name":"cluster","strength":0.0,"spot":'
    b'[3.5,2.2,1,0.25,0.25]},"cluster":[0,0],"edited":false,"private":false,"held_share":0.0,'
    b'"window":[0.0,0.0,6.0,6.0],"mean":[0.0,0.0],"sd":[1.0,1.0],"names":["","","",""],"before":'
    b'{"removed":[],"ids":[],"x":[],"y":[],"labels":[],"held":[]},"points":'
    b'{"removed":[],"ids":[],"x":[],"y":[],"labels":[],"held":[]}}'
)
SECOND_DICTIONARY = (
    FIRST_DICTIONARY + b'"C":1.0,"weight":1.0,"threshold":0.5}},{"name":"svm","settings":'
    b'{"kernel":"linear","C":1.0,"weight":1.0}}],"dataset":{"name":"'
    b'"chosen":true},"chosen":false},"cluster":[0,0],"hidden":[[],[]],"followed":null,'
    b'"finite_C":[null,null],"private":false,"held":[]},"unedited":null,"points":{"removed":['
)
# The pieces that a browser keeps carry no version, so those of 2 and 3 must unpack alike.
DICTIONARIES = {1: FIRST_DICTIONARY, 2: SECOND_DICTIONARY, 3: SECOND_DICTIONARY}


class Patch(Strict):
    """The rows that differ from some base. Ids are given as steps from the one before."""

    removed: PerPoint[Id]
    ids: PerPoint[Id]
    x: PerPoint[Coordinate]
    y: PerPoint[Coordinate]
    labels: PerPoint[Label]
    held: PerPoint[bool]

    @staticmethod
    def of(base: Points, points: Points) -> dict[str, Any]:
        def steps(ids: Array) -> list[int]:
            return list(np.diff(ids, prepend=0).tolist())

        changes = Changes.between(base, points)
        was_held = points.among(base.ids[base.held])
        new = points.take(changes.touched | (points.held != was_held))
        x, y = new.xy.T.tolist()
        rest = {"x": x, "y": y, "labels": new.labels.tolist(), "held": new.held.tolist()}
        return {"removed": steps(changes.removed), "ids": steps(new.ids), **rest}

    def applied_to(self, base: Points) -> Points:
        ids, columns = list(accumulate(self.ids)), (self.x, self.y, self.labels, self.held)
        if any(len(column) != len(ids) for column in columns) or sum(self.ids) >= 2**31:
            raise Refusal("link")
        rows: list[PointRow] = list(zip(ids, self.x, self.y, self.labels, self.held, strict=True))
        points = base.without([*accumulate(self.removed), *ids]).joined(from_rows(rows))
        return points.take(points.ids.argsort())


class Layers(Strict):
    """`unedited` as a patch on `before`, and `points` as a patch on `unedited` or else `before`."""

    unedited: Patch | None
    points: Patch

    @staticmethod
    def patches(scene: Scene) -> dict[str, Any]:
        if scene.unedited is None:
            return {"unedited": None, "points": Patch.of(scene.before, scene.points)}
        unedited = Patch.of(scene.before, scene.unedited)
        return {"unedited": unedited, "points": Patch.of(scene.unedited, scene.points)}

    def applied_to(self, before: Points) -> tuple[Points | None, Points]:
        if self.unedited is None:
            return None, self.points.applied_to(before)
        unedited = self.unedited.applied_to(before)
        return unedited, self.points.applied_to(unedited)


class Linked(SceneHeader, Layers):
    before: Patch  # from the generated dataset, or from nothing


def origin(source: Spec | None, held_share: float) -> Points:
    if source is None:
        return Points.of()
    points = generate(source)
    return points.with_held(held_ids(points, held_share, source.settings.get("seed", 0)))


def pack(fields: object) -> str:
    packer = zlib.compressobj(zdict=DICTIONARIES[VERSION])
    packed = packer.compress(json.dumps(fields, separators=(",", ":")).encode()) + packer.flush()
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def inflate(text: str, version: int = VERSION) -> bytes:
    unpacker = zlib.decompressobj(zdict=DICTIONARIES[version])
    unpacked = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MAX_UNPACKED)
    if not unpacker.eof:  # the checksum comes last
        raise Refusal("link_unpacks" if unpacker.unconsumed_tail else "link")
    return unpacked


def before_patch(scene: Scene) -> dict[str, Any]:
    return Patch.of(origin(scene.source, scene.held_share), scene.before)


def packed(fields: object) -> str:
    return f"{VERSION}.{pack(fields)}"


def unpacked(text: str) -> tuple[int, Any]:
    """The version, and the JSON."""
    prefix, _, body = text.partition(".")
    try:
        check_version(version := int(prefix))
        return version, parsed_json(inflate(body, version))
    except (ValueError, zlib.error, RecursionError) as error:
        raise Refusal("link") from error


def fields_of(scene: Scene) -> dict[str, Any]:
    return {**SceneHeader.of(scene), "before": before_patch(scene), **Layers.patches(scene)}


def scene_of(fields: object, menu: Menu = MODELS) -> Scene:
    linked = Linked.read(fields)
    before = linked.before.applied_to(origin(linked.source, linked.held_share))
    return linked.scene(before, *linked.applied_to(before), menu)


def encode(scene: Scene) -> str:
    return packed(fields_of(scene))


def decode(text: str, menu: Menu = MODELS) -> Scene:
    version, fields = unpacked(text)
    if version == 1:
        fields = from_version_1(fields, unchanged=Patch.of(Points.of(), Points.of()))
    return scene_of(fields, menu)
