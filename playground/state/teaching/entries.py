"""What decks and hand-ins are both made of: texts in two languages, and what was on a screen."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    PlainSerializer,
    model_validator,
)

from wxb.core.caching import cached
from wxb.core.formats import link
from wxb.core.formats.document import Strict
from wxb.core.params import Value
from wxb.core.scene import Scene

from ...views import VIEWS
from ...words import LANGUAGES

MAX_TEXT = 2000  # characters
MAX_NAME = 120
VIEW_PREFIX = "view."  # of a view's settings, in an address

Name = Annotated[str, Field(max_length=MAX_NAME)]


class Translations(dict[str, str]):
    """A text by language. A missing language falls back to the other one."""

    def __missing__(self, language: str) -> str:
        return next(iter(self.values()), "")

    @classmethod
    def of(cls, given: object) -> "Translations":
        """A bare string counts as Chinese if it has a Chinese character, else as English."""
        if isinstance(given, str):
            given = {"zh" if re.search("[\u4e00-\u9fff]", given) else "en": given}
        if not (isinstance(given, dict) and all(isinstance(t, str) for t in given.values())):
            raise ValueError("no text")
        if given.keys() - set(LANGUAGES):
            raise ValueError("no such language")
        return cls({language: given[language] for language in LANGUAGES if given.get(language)})

    def written(self, language: str, text: str) -> "Translations":
        return self.of({**self, language: text})

    def plain(self) -> str | dict[str, str]:
        return self["en"] if self.of(self["en"]) == self else dict(self)


Text = Annotated[
    InstanceOf[Translations], BeforeValidator(Translations.of), PlainSerializer(Translations.plain)
]
NO_TEXT = Translations()


class Entry(Strict):
    # A lesson may set C = inf.
    model_config = ConfigDict(frozen=True, allow_inf_nan=True, ignored_types=(cached,))
    refusal: ClassVar[str] = "deck_field"

    def changed(self, **changes: object) -> Self:
        return self.read({name: getattr(self, name) for name in type(self).model_fields} | changes)

    def fields(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


def view_settings_in(query: Mapping[str, str]) -> dict[str, Value]:
    return {k.removeprefix(VIEW_PREFIX): v for k, v in query.items() if k.startswith(VIEW_PREFIX)}


def as_scene(given: object) -> Scene:
    if isinstance(given, str):
        return link.decode(given)
    return given if isinstance(given, Scene) else link.scene_of(given)


class Shot(Entry):
    """A snapshot of the screen: a scene, and its open view."""

    scene: Annotated[InstanceOf[Scene], BeforeValidator(as_scene), PlainSerializer(link.fields_of)]
    view: str = ""
    view_settings: dict[str, int | Value] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def with_settings_parsed(cls, fields: Any) -> Any:
        if not (
            isinstance(fields, dict) and isinstance(fields.get("view"), str) and fields["view"]
        ):
            return fields
        scene, given = as_scene(fields.get("scene")), fields.get("view_settings", {})
        if not isinstance(given, dict):
            raise ValueError("no settings")
        return fields | {
            "scene": scene,
            "view_settings": VIEWS[fields["view"]].parsed(scene, given),
        }
