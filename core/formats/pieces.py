"""Stores many scenes as pieces keyed by a hash, so that what they share is written once.

A scene is three pieces: its header, its `before`, and the patches on that. So two hundred changes
of C on a large file store its points once. Each piece is packed as a link is. A wide table adds
two more, which a browser that is short of room may drop.
"""

from base64 import b64decode, b64encode, urlsafe_b64encode
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import Literal, NamedTuple

import numpy as np

from ..models import MODELS, Menu
from ..points import Points
from ..refusal import Refusal
from ..scene import Scene
from ..wide_table import Measurements, WideTable
from .document import Id, Listed, Name, PerPoint, SceneHeader, Strict
from .link import Layers, Patch, before_patch, inflate, origin, pack
from .shape import parsed_json

# Far more than the undo histories allow. They bound the work that a damaged document can cause.
MAX_POINTS_READ = 5_000_000
MAX_BYTES_READ = 100_000_000
NEEDED = 3  # a scene cannot be read without its first three pieces; the rest are its wide table


class SavedMeasurements(Strict):
    headings: Listed[Name]
    values: str  # float64, row by row, in base64

    @staticmethod
    def of(measurements: Measurements) -> dict[str, object]:
        values = b64encode(measurements.values.astype("<f8").tobytes()).decode()
        return {"headings": measurements.headings, "values": values}

    def measurements(self) -> Measurements:
        values = np.frombuffer(b64decode(self.values), "<f8").reshape(-1, len(self.headings))
        return Measurements(values, tuple(self.headings))


class SavedRows(Strict):
    labels: PerPoint[Literal[-2, -1, 0, 1, 2, 3]]
    axes: tuple[Id, Id]

    def table(self, measurements: Measurements) -> WideTable:
        rows, columns = measurements.values.shape
        if len(self.labels) != rows or max(self.axes) >= columns:
            raise Refusal("saved")
        return WideTable(np.array(self.labels, dtype=np.int8), measurements, self.axes)


def key_of(text: str) -> str:
    return urlsafe_b64encode(blake2b(text.encode(), digest_size=9).digest()).decode()


class WrittenScene(NamedTuple):
    scene: Scene  # keeps the scene alive, so that its id() is not reused
    keys: list[str]
    pieces: dict[str, str]


class PieceWriter:
    """Collects the pieces of one document. It packs only what the `earlier` writer has not."""

    def __init__(self, earlier: "PieceWriter | None" = None) -> None:
        self.pieces: dict[str, str] = {}
        self._packed: dict[Hashable, tuple[str, str]] = {}
        self._earlier: dict[Hashable, tuple[str, str]] = earlier._packed if earlier else {}
        # By identity, because hashing every step of a history would take longer than a fit.
        self._scenes: dict[int, WrittenScene] = {}
        self._earlier_scenes: dict[int, WrittenScene] = earlier._scenes if earlier else {}

    def text(self, text: str) -> str:
        self.pieces[key := key_of(text)] = text
        return key

    def scene(self, scene: Scene) -> list[str]:
        known = self._scenes.get(id(scene)) or self._earlier_scenes.get(id(scene))
        if known is None:
            keys = self._new_scene(scene)
            known = WrittenScene(scene, keys, {key: self.pieces[key] for key in keys})
        self._scenes[id(scene)] = known
        self.pieces |= known.pieces
        return known.keys

    def _new_scene(self, scene: Scene) -> list[str]:
        return [
            self._piece(scene, lambda: SceneHeader.of(scene)),
            self._piece(
                (scene.source, scene.held_share, scene.before), lambda: before_patch(scene)
            ),
            self._piece(
                (scene.before, scene.unedited, scene.points), lambda: Layers.patches(scene)
            ),
            *(self._table(scene.table) if scene.table else ()),
        ]

    def _table(self, table: WideTable) -> list[str]:
        return [
            self._piece(table.measurements, lambda: SavedMeasurements.of(table.measurements)),
            self._piece(table, lambda: {"labels": table.labels.tolist(), "axes": table.axes}),
        ]

    def _piece(self, content: Hashable, fields: Callable[[], object]) -> str:
        return self.packed(content, lambda: pack(fields()))

    def packed(self, content: Hashable, write: Callable[[], str]) -> str:
        """`write` is called only for content that is new."""
        known = self._packed.get(content) or self._earlier.get(content)
        if known is None:
            text = write()
            known = key_of(text), text
        key, text = self._packed[content] = known
        self.pieces[key] = text
        return key


class PieceReader:
    """Reads scenes back. Those that share a piece share one `Points` object, to save memory."""

    def __init__(self, pieces: Mapping[str, str], menu: Menu = MODELS) -> None:
        self._pieces, self._menu = pieces, menu
        self._befores: dict[Hashable, Points] = {}
        self._layers: dict[Hashable, tuple[Points | None, Points]] = {}
        self._measurements: dict[str, Measurements] = {}
        self._tables: dict[Hashable, WideTable] = {}
        self._bytes = self._points = 0

    def scene(self, keys: list[str]) -> Scene:
        header_key, before_key, layers_key, *table_keys = keys
        header = SceneHeader.read(self._fields(header_key))
        start = (header.source, header.held_share)
        if (start, before_key) not in self._befores:
            patch = Patch.read(self._fields(before_key))
            self._befores[start, before_key] = self._counted(patch.applied_to(origin(*start)))
        before = self._befores[start, before_key]
        if (before, layers_key) not in self._layers:
            unedited, points = Layers.read(self._fields(layers_key)).applied_to(before)
            self._layers[before, layers_key] = unedited, self._counted(points)
        scene = header.scene(before, *self._layers[before, layers_key], self._menu)
        is_kept = table_keys and all(key in self._pieces for key in table_keys)
        return replace(scene, table=self._table(*table_keys)) if is_kept else scene

    def _table(self, measurements_key: str, rows_key: str) -> WideTable:
        if measurements_key not in self._measurements:
            saved = SavedMeasurements.read(self._fields(measurements_key))
            self._measurements[measurements_key] = saved.measurements()
        if (key := (measurements_key, rows_key)) not in self._tables:
            rows = SavedRows.read(self._fields(rows_key))
            self._tables[key] = rows.table(self._measurements[measurements_key])
        return self._tables[key]

    def _fields(self, key: str) -> object:
        text = inflate(self._pieces[key])
        self._bytes += len(text)
        if self._bytes > MAX_BYTES_READ:
            raise Refusal("saved")
        return parsed_json(text)

    def _counted(self, points: Points) -> Points:
        self._points += len(points)
        if self._points > MAX_POINTS_READ:
            raise Refusal("saved")
        return points
