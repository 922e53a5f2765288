"""My deck: the list of its steps, and the form for one of them."""

from collections.abc import Iterator
from typing import Literal

from core.analysis.outcome import SIDES
from core.data.datasets import DATASETS
from core.models import MODELS
from core.scene import Scene

from ...state.actions.deck import can_be_judged
from ...state.actions.lessons import first_shot
from ...state.course import Step, course
from ...state.teaching import goals
from ...state.teaching.deck import MAX_FACTS, MAX_NAME, MAX_TEXT, MINE, REVIEW, problems
from ...state.workspace import Workspace
from ...views import VIEWS
from ...wire import actions as to
from ...wire.controls import button, prose, select, toggle
from ...wire.parts.common import Control
from ...wire.parts.dialogs import Cover, Dialog, Section, Slide
from ...words import Words
from ..tutor import title_of
from .covers import Covers

Field = Literal["text", "task", "question", "options", "explanation"]


def dialog(work: Workspace, covers: Covers) -> Dialog:
    words, deck = work.words, work.decks.get(MINE)
    steps = deck.steps if deck else []
    ready = covers.of([shot.scene for step in steps for shot in step.given_shots])
    chosen = next((step for step in steps if step.id == work.session.editing), None)
    chosen = chosen or next(iter(steps), None)
    units = [*course().values(), *(d for n, d in work.decks.items() if n not in (MINE, REVIEW))]
    lessons = [(unit.name, title_of(unit, words)) for unit in units]
    first, title = steps[0].id if steps else "", deck.title[words.language] if deck else ""
    return {
        "kind": "deck",
        "title": words("stage.deck"),
        "notes": [] if steps else [words("deck.empty")],
        "controls": [
            prose("title", words("deck.title"), title, to.NameDeck(""), MAX_NAME),
            button("deck-add", words("deck.add"), to.AddStep()),
            select("deck-copy", words("deck.copy"), "", lessons, to.CopyLesson(""))
            | {"prompt": words("deck.copy")},
            button("deck-undo", words("stage.undo"), to.DeckHistory(-1), not work.deck_past),
            button("deck-redo", words("stage.redo"), to.DeckHistory(1), not work.deck_future),
        ],
        "slides": [slide(step, step is chosen, ready, words) for step in steps],
        "sections": list(Form(chosen, len(steps), ready, words).sections()) if chosen else [],
        "buttons": [
            button("deck-present", words("stage.present"), to.RunStep(first, "afresh"), not steps),
            button("deck-share", words("deck.share"), to.Share("", what="deck_link"), not steps),
            button("check", words("check.title"), to.ShowDialog("check")),
            button("deck-new", words("deck.new"), to.NewDeck(), not steps),
        ],
    }


def slide(step: Step, current: bool, covers: dict[Scene, Cover], words: Words) -> Slide:
    texts = (step.text, step.predict.question if step.predict else step.text)
    return {
        "caption": next((said for text in texts if (said := text[words.language])), "")[:90],
        "cover": covers.get(first_shot(step, revealed=False).scene),
        "current": current,
        "problem": " ".join(words(f"deck.problem.{key}") for key in problems(step)),
        "send": to.PickStep(step.id),
    }


class Form:
    def __init__(self, step: Step, count: int, covers: dict[Scene, Cover], words: Words) -> None:
        self.step, self.count, self.covers, self.words = step, count, covers, words
        self.shot = first_shot(step, revealed=True)

    def sections(self) -> Iterator[Section]:
        yield from (self.caption(), self.prediction(), self.goal(), self.controls())

    def field(self, name: Field, text: str, lines: int = 2) -> list[Control]:
        send = to.WriteStep(self.step.id, name)
        return [prose(name, self.words(f"deck.field.{name}"), text, send, MAX_TEXT, lines)]

    def button(self, key: str, send: to.Action, disabled: bool = False) -> Control:
        return button(f"step-{key}", self.words(f"deck.{key}"), send, disabled)

    def caption(self) -> Section:
        step, key = self.step, self.step.id
        buttons = [
            self.button("up", to.MoveStep(key, -1), step.number == 1),
            self.button("down", to.MoveStep(key, 1), step.number == self.count),
            self.button("try", to.RunStep(key, "open")),
            self.button("edit", to.RunStep(key, "playground")),
            self.button("update", to.Capture(key, "setup")),
            self.button("remove", to.RemoveStep(key)),
        ]
        rows = [self.field("text", step.text[self.words.language]), buttons]
        return {"title": self.words("stage.step", number=step.number), "rows": rows}

    def prediction(self) -> Section:
        predict, key, words = self.step.predict, self.step.id, self.words
        rows = [[toggle("ask", words("deck.ask"), bool(predict), to.AskPrediction(key))]]
        if predict is None:
            return {"title": words("stage.predict"), "rows": rows}
        options = [option[words.language] for option in predict.options]
        numbered = [(str(index), option[:60]) for index, option in enumerate(options)]
        right = select(
            "right", words("deck.right"), str(predict.answer), numbered, to.MarkAnswer(key)
        )
        rows += [
            self.field("question", predict.question[words.language], 1),
            self.field("options", "\n".join(options), 3),
            [right] if options else [],
            self.field("explanation", predict.explanation[words.language], 1),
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
        rows = [*(self.fact(index, fact) for index, fact in enumerate(facts)), [add]]
        if challenge is None:
            return {"title": words("stage.challenge"), "rows": rows}
        rows[-1].append(self.button("solve", to.RunStep(key, "solve")))
        rows.append(self.field("task", self.step.task[words.language], 1))
        note = words("deck.proved" if challenge.solution else "deck.problem.unproved")
        return {"title": words("stage.challenge"), "rows": rows, "note": note}

    def fact(self, index: int, fact: str) -> list[Control]:
        (measure, sign, bound), words, scene = fact.split(), self.words, self.shot.scene
        names = dict.fromkeys([*goals.measures_for(scene, self.step.panels), measure])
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
            keys = ["model", *(param.name for param in MODELS[spec.name].params)]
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
                if not step.challenge or can_be_judged(key, step)
            ]
            for group in groups
        ]
        both = toggle("panels", words("deck.panels"), step.panels == 2, to.ShowPanels(step.id))
        return {"title": words("deck.controls"), "rows": [*rows, [both]]}
