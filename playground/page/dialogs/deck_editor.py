"""My deck: the list of its steps, and the form for one of them."""

from collections.abc import Iterator
from typing import Literal

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.data.datasets import DATASETS
from wxb.core.scene import Scene

from ...state.actions.deck import pins
from ...state.teaching import goals, library
from ...state.teaching.deck import MAX_FACTS, PREFIX, Step
from ...state.teaching.entries import MAX_NAME, MAX_TEXT, Translations
from ...state.teaching.judging import measures_of
from ...state.workspace import Workspace
from ...views import VIEWS
from ...wire import actions as to
from ...wire.controls import button, prose, select, shown, toggle
from ...wire.markdown import PLACEHOLDER, plain_text
from ...wire.parts.common import Block, Control
from ...wire.parts.dialogs import Cover, Dialog, Section, Slide
from ...words import Words
from ..tutor import caption, title_of
from .contents import listed
from .covers import Covers


def dialog(work: Workspace, covers: Covers, fresh_id: str) -> Dialog:
    """`fresh_id` is the id of a first deck, fixed early so that its title box stays the same."""
    words, deck, kept = work.words, library.own(work), library.summaries(work.records)
    steps = deck.steps
    scenes = [
        step.start(revealed).scene for step in steps if step.panels for revealed in (False, True)
    ]
    ready = covers.of(scenes)
    chosen = deck.with_id(work.session.editing) or next(iter(steps), None)
    lessons = [
        (d.address, title_of(d.name, d.title, words)) for d in listed(work) if d.name != deck.name
    ]
    mine = sorted(
        ((each.id, title_of("", each.title, words)) for each in kept), key=lambda pair: pair[::-1]
    )
    name = to.NameDeck("", deck.id if kept else fresh_id, language_of(words))
    first = steps[0].id if steps else ""
    return {
        "kind": "deck",
        "title": words("stage.deck"),
        "notes": [] if steps else [words("deck.empty"), *[words("deck.elsewhere")] * (not kept)],
        "library": [
            *[select("deck-open", words("deck.library"), deck.id, mine, to.PickDeck(""))]
            * bool(kept),
            button("deck-new", words("deck.new"), to.NewDeck(), not steps),
            button("deck-duplicate", words("deck.duplicate"), to.NewDeck(copy=True), not steps),
            button("own-file", words("deck.save_one"), to.Export("own_deck"), not steps),
            button("deck-delete", words("deck.delete"), to.DeleteDeck(), not kept),
        ],
        "controls": [
            text_box("title", words("deck.title"), deck.title, name, MAX_NAME, words),
            button("deck-add", words("deck.add"), to.AddStep()),
            button("deck-words", words("deck.add_words"), to.AddStep(words_only=True)),
            select("deck-copy", words("deck.copy"), "", lessons, to.CopyLesson(""))
            | {"prompt": words("deck.copy")},
            button("deck-undo", words("stage.undo"), to.DeckHistory(-1), not work.deck_past),
            button("deck-redo", words("stage.redo"), to.DeckHistory(1), not work.deck_future),
        ],
        "slides": [slide(step, step is chosen, ready, words) for step in steps],
        "sections": list(Form(chosen, len(steps), ready, words).sections()) if chosen else [],
        "buttons": [
            button("deck-present", words("stage.present"), to.RunStep(first, "open"), not steps),
            button("deck-share", words("deck.share"), to.Share("", what="deck_link"), not steps),
            button("check", words("check.title"), to.ShowDialog("check")),
        ],
    }


def language_of(words: Words) -> to.Language:
    return "zh" if words.language == "zh" else "en"


def text_box(
    key: str,
    label: str,
    text: Translations,
    send: to.Action,
    limit: int,
    words: Words,
    lines: int = 1,
) -> Control:
    """A box for the text in this language, with the other language's as its placeholder."""
    box = prose(key, label, text.get(words.language, ""), send, limit, lines)
    return box | {"prompt": text[words.language]}


def slide(step: Step, current: bool, covers: dict[Scene, Cover], words: Words) -> Slide:
    texts = (
        step.text,
        step.predict and step.predict.question,
        step.question and step.question.text,
    )
    said = plain_text(next((text[words.language] for text in texts if text), ""))
    return {
        "caption": PLACEHOLDER.sub("…", said)[:90],
        "cover": covers.get(step.setup.scene) if step.panels else None,
        "current": current,
        "problem": " ".join(words(f"deck.problem.{key}") for key in step.problems()),
        "send": to.PickStep(step.id),
    }


class Form:
    def __init__(self, step: Step, count: int, covers: dict[Scene, Cover], words: Words) -> None:
        self.step, self.count, self.covers, self.words = step, count, covers, words
        self.shot = step.start(revealed=True)
        # A cover means that the fits are cached, so their measures can be read without waiting.
        self.is_fitted = self.shot.scene in covers

    def sections(self) -> Iterator[Section]:
        yield from (self.caption(), self.question())
        if self.step.panels:
            yield from (self.prediction(), self.goal(), self.controls())

    def writing(self, name: to.StepField) -> to.WriteStep:
        deck = self.step.lesson.removeprefix(PREFIX)
        return to.WriteStep(self.step.id, name, "", deck, language_of(self.words))

    def field(self, name: to.StepField, text: Translations, lines: int = 2) -> list[Control]:
        label = self.words(f"deck.field.{name}")
        return [text_box(name, label, text, self.writing(name), MAX_TEXT, self.words, lines)]

    def preview(self, text: str) -> list[Block]:
        """The caption with its placeholders filled in from the step's opening scene."""
        measures, step = {}, self.step
        if "{" in text and self.is_fitted:
            outcomes = [Outcome.of(step.setup.scene, side) for side in range(step.panels)]
            measures = measures_of(step.setup, outcomes, {})
        return caption(text, measures, self.words)

    def question(self) -> Section:
        asked, key, words, scene = self.step.question, self.step.id, self.words, self.shot.scene
        kind = "" if asked is None else "number" if asked.measure else "written"
        kinds = [(k, words(f"deck.asks.{k or 'nothing'}")) for k in ("", "number", "written")]
        kinds = [pair for pair in kinds if self.step.panels or pair[0] != "number"]
        rows = [
            [select("asks", words("deck.asks.label"), kind, kinds, to.AskQuestion(key, "kind"))]
        ]
        rows += [self.field("asked", asked.text)] if asked else []
        if not (asked and asked.measure):
            return {"title": words("stage.question"), "rows": rows}
        names = goals.numbers_to_ask(scene, self.step.panels) if self.is_fitted else []
        measures = [
            (n, goals.phrase(n, "…", scene, words)) for n in dict.fromkeys([*names, asked.measure])
        ]
        measure, tolerance, own = (
            to.AskQuestion(key, part) for part in ("measure", "tolerance", "own_sample")
        )
        box = prose("tolerance", words("deck.tolerance"), shown(asked.tolerance), tolerance, 9)
        menu = select("asked-measure", words("deck.measure"), asked.measure, measures, measure)
        rows.append([menu, box | {"kind": "text"}])
        rows.append([toggle("own-sample", words("deck.own_sample"), asked.own_sample, own)])
        return {"title": words("stage.question"), "rows": rows, "note": words("deck.number_note")}

    def button(self, key: str, send: to.Action, disabled: bool = False) -> Control:
        return button(f"step-{key}", self.words(f"deck.{key}"), send, disabled)

    def caption(self) -> Section:
        step, key = self.step, self.step.id
        buttons = [
            self.button("up", to.MoveStep(key, -1), step.number == 1),
            self.button("down", to.MoveStep(key, 1), step.number == self.count),
            self.button("try", to.RunStep(key, "open")),
            self.button("edit", to.RunStep(key, "playground"), not step.panels),
            self.button("update", to.Capture(key, "setup")),
            self.button("remove", to.RemoveStep(key)),
        ]
        [box] = self.field("text", step.text, 3)
        return {
            "title": self.words("stage.step", number=step.number),
            "rows": [buttons, [box | {"hint": self.words("deck.markdown")}]],
            "preview": self.preview(step.text[self.words.language]),
        }

    def prediction(self) -> Section:
        predict, key, words = self.step.predict, self.step.id, self.words
        rows = [[toggle("ask", words("deck.ask"), bool(predict), to.AskPrediction(key))]]
        if predict is None:
            return {"title": words("stage.predict"), "rows": rows}
        options = [option.text[words.language] for option in predict.options]
        numbered = [(str(index), option[:60]) for index, option in enumerate(options)]
        answer = "" if predict.answer is None else str(predict.answer)
        right = select("right", words("deck.right"), answer, numbered, to.SetRightOption(key))
        right["prompt"] = words("deck.choose_right")
        rows += [
            self.field("question", predict.question, 1),
            self.field("options", Translations({words.language: "\n".join(options)}), 3),
            [right] if options else [],
            self.field("explanation", predict.explanation, 1),
            [self.button("reveal", to.Capture(key, "reveal"))],
        ]
        same = predict.reveal == self.step.setup
        return {
            "title": words("stage.predict"),
            "rows": rows,
            "note": words("deck.no_reveal" if same else "deck.has_reveal"),
            "cover": None if same else self.covers.get(self.shot.scene),
        }

    def goal(self) -> Section:
        challenge, key, words = self.step.challenge, self.step.id, self.words
        facts = challenge.goal if challenge else []
        add = self.button(
            "condition" if facts else "goal", to.EditGoal(key, "add"), len(facts) >= MAX_FACTS
        )
        offered = goals.measures_for(self.step) if facts and self.is_fitted else []
        rows = [*(self.fact(index, fact, offered) for index, fact in enumerate(facts)), [add]]
        if challenge is None:
            return {"title": words("stage.challenge"), "rows": rows}
        rows[-1].append(self.button("solve", to.RunStep(key, "solve")))
        rows.append(self.field("task", self.step.task, 1))
        note = words("deck.proved" if challenge.solution else "deck.problem.unproved")
        return {"title": words("stage.challenge"), "rows": rows, "note": note}

    def fact(self, index: int, fact: str, offered: list[str]) -> list[Control]:
        (measure, sign, bound), words, scene = fact.split(), self.words, self.shot.scene
        names = dict.fromkeys([*offered, measure])
        measures = [(name, goals.phrase(name, "…", scene, words)) for name in names]
        signs = [
            (s, words(f"goal.sign.{name}", value="").strip()) for s, name in goals.SIGNS.items()
        ]

        def edit(part: Literal["remove", "measure", "sign", "bound"]) -> to.EditGoal:
            return to.EditGoal(self.step.id, part, index)

        return [
            select("measure", words("deck.measure"), measure, measures, edit("measure")),
            select("sign", words("deck.sign"), sign, signs, edit("sign")),
            Control(
                kind="text", key="bound", label=words("deck.bound"), value=bound, send=edit("bound")
            ),
            button("unset", "×", edit("remove"), hint=words("deck.unset")),
        ]

    def controls(self) -> Section:
        step, words, scene = self.step, self.words, self.shot.scene
        data = [p.name for p in DATASETS[scene.source.name].params] if scene.source else []
        groups: list[dict[str, str]] = [
            {tool: words(f"stage.{tool}") for tool in scene.task.tools}
            | ({"classes": words("stage.another_class")} if scene.task.has_classes else {}),
            {key: words(f"param.{key}") for key in ("perturbation", "strength")}
            | {"pin": words("page.pin")},
            {"gallery": words("deck.gallery")}
            | {key: words(f"param.{key}") for key in (*data, "held")},
        ]
        for side, spec, title in zip(
            SIDES, scene.panels, words.titles(scene, step.panels), strict=False
        ):
            keys = ["model", *(param.name for param in spec.model.params)]
            keys = [
                k for k in keys if k in ("model", *spec.settings) or f"{side}.kernel" in step.show
            ]
            named = {f"{side}.{key}": words(f"param.{key}") for key in keys}
            groups.append(named | {f"{side}.model": words("deck.model", title=title)})
        if self.shot.view:
            params = VIEWS[self.shot.view].accepts(scene)
            groups.append({f"view.{p.name}": words(f"param.{p.name}") for p in params})
        rows = [
            [
                toggle(f"show-{key}", label, key in step.show, to.ShowControl(step.id, key))
                for key, label in group.items()
                if not (step.challenge and pins(key, step))
            ]
            for group in groups
        ]
        both = toggle("panels", words("deck.panels"), step.panels == 2, to.ShowPanels(step.id))
        return {"title": words("deck.controls"), "rows": [*rows, [both]]}
