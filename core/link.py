"""A scene as a short text for an address: the version, a dot, and deflated JSON in base64url."""

import base64
import json
import zlib
from itertools import accumulate
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import Field

from .arrays import Array
from .datasets import generate
from .document import (
    VERSION,
    Header,
    Id,
    Label,
    Place,
    Row,
    Strict,
    check_version,
    from_rows,
    to_rows,
)
from .edits import held_ids
from .params import Spec
from .points import MAX_POINTS, Points
from .refusal import Refusal
from .scene import Scene

MAX_LENGTH = 4000  # longer addresses are cut off by mail and chat programs
MAX_UNPACKED = 4_000_000

# Deflate starts out knowing this text. It is part of version 1, and not one byte may change.
DICTIONARY = (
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

T = TypeVar("T")
Column = Annotated[list[T], Field(max_length=MAX_POINTS, fail_fast=True)]


class Patch(Strict):
    """The rows that differ from some base. Ids are given as steps from the one before."""

    removed: Column[Id]
    ids: Column[Id]
    x: Column[Place]
    y: Column[Place]
    labels: Column[Label]
    held: Column[bool]

    @staticmethod
    def of(base: Points, points: Points) -> dict[str, Any]:
        def steps(ids: Array) -> list[int]:
            return list(np.diff(ids, prepend=0).tolist())

        old, kept = points.among(base.ids), base.among(points.ids)
        differs = ~old
        differs[old] = (
            (points.xy[old] != base.xy[kept]).any(axis=1)
            | (points.labels[old] != base.labels[kept])
            | (points.held[old] != base.held[kept])
        )
        new = points.take(differs)
        x, y = new.xy.T.tolist()
        rest = {"x": x, "y": y, "labels": new.labels.tolist(), "held": new.held.tolist()}
        return {"removed": steps(base.ids[~kept]), "ids": steps(new.ids), **rest}

    def applied_to(self, base: Points) -> Points:
        ids, columns = list(accumulate(self.ids)), (self.x, self.y, self.labels, self.held)
        if any(len(column) != len(ids) for column in columns) or sum(self.ids) >= 2**31:
            raise Refusal("link")
        rows: list[Row] = list(zip(ids, self.x, self.y, self.labels, self.held, strict=True))
        return from_rows(to_rows(base.without([*accumulate(self.removed), *ids])) + rows)


class Linked(Header):
    before: Patch  # from the generated dataset, or from nothing
    points: Patch  # from `before`


def origin(source: Spec | None, held_share: float) -> Points:
    if source is None:
        return Points.of()
    points = generate(source)
    return points.with_held(held_ids(points, held_share, source.settings.get("seed", 0)))


def encode(scene: Scene) -> str:
    before = Patch.of(origin(scene.source, scene.held_share), scene.before)
    fields = {**Header.of(scene), "before": before, "points": Patch.of(scene.before, scene.points)}
    packer = zlib.compressobj(zdict=DICTIONARY)
    packed = packer.compress(json.dumps(fields, separators=(",", ":")).encode()) + packer.flush()
    return f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def decode(text: str) -> Scene:
    version, _, body = text.partition(".")
    try:
        check_version(int(version))
        unpacker = zlib.decompressobj(zdict=DICTIONARY)
        unpacked = unpacker.decompress(base64.urlsafe_b64decode(body + "=="), MAX_UNPACKED)
        if not unpacker.eof:  # the checksum comes last
            raise Refusal("link_unpacks" if unpacker.unconsumed_tail else "link")
        linked = Linked.read(json.loads(unpacked))
    except (ValueError, zlib.error, RecursionError) as error:
        raise Refusal("link") from error
    before = linked.before.applied_to(origin(linked.source, linked.held_share))
    return linked.scene(before, linked.points.applied_to(before))
