"""One panel: its fit, kept up with the scene, and what is said under its plot."""

import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from wxb.core.analysis import remedies
from wxb.core.analysis.outcome import Outcome
from wxb.core.analysis.remedies import Remedy
from wxb.core.learning.answers import ClassScores, Projections, Residuals
from wxb.core.learning.capabilities import LogOdds
from wxb.core.learning.fit import Status
from wxb.core.measures import coordinate_text, text_of
from wxb.core.models import Model
from wxb.core.models.logistic import sigmoid
from wxb.core.points import checked
from wxb.core.refusal import EstimatorError
from wxb.core.scene import Scene

from ..jobs import FREE, Latest, Scheduler, Slot
from ..state.workspace import Workspace
from ..views import VIEWS
from ..wire.actions import Erase, Place, Setting, Side, Standardize, TakeSample
from ..wire.controls import button, shown
from ..wire.equation import equation
from ..wire.parts.common import Control
from ..wire.parts.panel import PanelStatus, Shapes, Sizes
from ..words import Words
from . import story
from .frame import CONTOURS, Picture, weight_sizes

# During a drag, the last fit is shown rather than wait for one that takes longer than this.
SLOW_SECONDS = 0.025
SLOW_EXTERNAL_SECONDS = 0.09  # mostly in a notebook, where asking again would cost about as much
HIDDEN = PanelStatus(stale=False, count=0, equation=[], readouts=[], message="", note="", offers=[])


def shared(common: dict[object, Any], side: Side, make: Callable[[], Picture]) -> Picture:
    picture: Picture = common.get(side) or common.setdefault(side, make())
    return picture


class Panel:
    def __init__(self, side: Side, scheduler: Scheduler) -> None:
        self.side = side
        self.picture: Picture | None = None  # the latest, which may be of an earlier scene
        self.fresh = False
        self.busy = False
        self._model: Model | None = None
        self._scheduler = scheduler
        self._pictures: Latest[Picture] = Latest(scheduler)
        self._remedy: Slot[Remedy] = Slot(scheduler)

    def follow(self, work: Workspace, deadline: float, settled: bool) -> None:
        """Fits the scene, waiting until the deadline at most. A drag skips the wait if slow."""
        if self.side >= work.panels:
            self.picture, self.fresh = None, True
            return
        scene, earlier = work.scene, self._pictures.result
        spec = scene.panels[self.side]
        external = spec.model.is_external
        if spec.model is not self._model:
            self._model = spec.model
            self._pictures.abandon()
        rough = external and not settled
        # The other panel's model plays no part, so moving its slider refits nothing here.
        contours = (work.step and work.step.contours) or CONTOURS
        key = (spec, scene.points, scene.before, scene.window, scene.scaling, contours, rough)
        # The last picture's duration predicts this one's only if it also needed a new fit. The
        # user's own code can take any time, and may spend it waiting, so it is timed by the wall.
        predictable = earlier and earlier.refitted and not external
        kind = (spec, scene.before, scene.scaling) if predictable else object()
        self._pictures.clock = time.perf_counter if external else self._scheduler.clock
        make = partial(Picture.of, scene, self.side, earlier, contours, rough)
        if (common := work.common) is not None:
            make = partial(shared, common, self.side, make)
        effort = FREE if common and self.side in common else spec.effort(len(scene.points))
        if external and settled:  # a fit of theirs may never end
            self._pictures.abandon_if_stuck(key)
        is_slow = self._pictures.seconds > (SLOW_EXTERNAL_SECONDS if external else SLOW_SECONDS)
        deadline = 0 if is_slow and not settled else deadline
        self.fresh = self._pictures.want(key, make, deadline, kind, effort)
        self.picture = self._pictures.result

    @property
    def shapes(self) -> Shapes | None:
        return self.picture.shapes if self.picture else None

    @property
    def ghost(self) -> Shapes | None:
        return self.picture.ghost if self.picture else None

    def reading(self, place: Place | None, words: Words) -> str:
        """f and p at a place, or else the prediction there."""
        if not (place and self.picture and self.fresh):
            return ""
        fit, scene = self.picture.outcome.fit, self.picture.outcome.scene
        if fit.answer is None:
            return ""
        try:
            there = (fit.f or fit.answer).at(checked(place))
        except EstimatorError:  # the picture had no fault, so there is only no reading here
            return ""
        if isinstance(there, ClassScores):
            said, p = words.outcome(scene, int(there.predictions[0])), there.probabilities
            return said if p is None else f"{said},  p = {p.max():.3f}"
        if isinstance(there, Residuals):
            said = f"ŷ = {coordinate_text(there.predictions[0], scene.window.ry)}"
        elif isinstance(there, Projections):
            said = f"z = {text_of(there.predictions[0])}"
        else:
            said = f"f = {text_of(there.scores[0])}"
        said = re.sub("(?<= )-", "−", said)
        return f"{said},  p = {sigmoid(there.scores)[0]:.3f}" if fit.get(LogOdds) else said

    def sizes(self, work: Workspace) -> Sizes | None:
        view = VIEWS.get(work.editor.view)
        return (
            weight_sizes(self.picture.outcome)
            if self.picture and view and view.sizes_by_weight
            else None
        )

    def status(self, work: Workspace, settled: bool) -> PanelStatus:
        self.busy = not self.fresh
        if self.picture is None:
            return HIDDEN | {"stale": not self.fresh}
        outcome, words = self.picture.outcome, work.words
        fit = outcome.fit
        # A lesson decides for itself which settings may be changed.
        advises = self.fresh and settled and not work.step
        offers = self._remedies(work.scene, outcome if advises else None, words)
        if fit.status is Status.TOO_MANY:
            limit = outcome.spec.limit
            offers = [
                button("sample", words("page.take_sample", limit=f"{limit:,}"), TakeSample(limit))
            ]
        failure = (
            words.failure(fit, outcome.spec, outcome.scene, not work.step) if not fit.answer else ""
        )
        return {
            "stale": not self.fresh,
            "count": len(outcome.scene.training),
            "equation": equation(fit, outcome.scene, words),
            "readouts": story.readouts(outcome, words),
            "message": failure,
            "faulty": fit.status is Status.ERROR,
            "note": self.picture.note(words),
            "offers": offers,
        }

    def _remedies(self, scene: Scene, outcome: Outcome | None, words: Words) -> list[Control]:
        """The button that fixes a failed or one-sided fit, once a job has found a fix."""
        if not (outcome and remedies.needs_remedy(scene, self.side, outcome.fit)):
            self._remedy.drop()
            return []

        def steps() -> Iterator[Remedy | float]:
            for remedy in remedies.search(scene, self.side, outcome.fit):
                yield remedy or 0.5
                if remedy:
                    return

        job = self._remedy.want((outcome.spec, scene.training), steps)
        self.busy = not job.poll()
        if (remedy := job.result) is None:
            return []
        if remedy.erased:
            label = words("advice.erase", count=len(remedy.erased))
            return [button("remedy", label, Erase(list(remedy.erased)))]
        if not remedy.setting:
            return [button("remedy", words("advice.standardize"), Standardize(True))]
        value = words.choice(shown(remedy.value))
        label = words("advice.set", name=words(f"param.{remedy.setting}"), value=value)
        return [button("remedy", label, Setting(self.side, remedy.setting, remedy.value))]
