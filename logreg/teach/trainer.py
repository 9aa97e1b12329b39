"""The Train tab's calls. The run and what belongs to it are kept for as long as the settings stay."""

import math
from collections.abc import Sequence

import numpy as np

from logreg.core.newton import Status
from logreg.latest import Latest
from logreg.settings import pick
from logreg.teach import rows
from logreg.teach.problem import Problem
from logreg.teach.run import Run
from logreg.teach.snapshot import Best, Frame, History, Snapshot
from logreg.teach.surface import Surface, surface
from logreg.teach.verdict import judge, wrong_signs
from logreg.teach.view import DataView
from logreg.teach.worked import accuracy, spread, work_out
from logreg.workspace import Settings, Workspace

# Up to this many rows × terms², the optimum is found before the run; past it, when the page asks.
QUICK_OPTIMUM = 5e6
# A frame that need not be exact may take steps again until they have read this many cells.
QUICK_FRAME = 1e6
# A step costs at least as much as reading this many cells.
STEP_OVERHEAD = 1e4


class _Bench:
    """A problem, and what has been worked out for it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.floor: float | None = None  # the least loss, once it has been asked for
        self.run = Latest[Run]()
        self.view = Latest[DataView]()
        self.surface = Latest[Surface]()


class Trainer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._bench = Latest[_Bench]()

    def advance(
        self,
        settings: Settings,
        seconds: float = math.inf,
        step: int | None = None,
        judged: bool = False,
        page: int | None = None,
    ) -> Snapshot:
        """Train for up to `seconds`, and show `step`, or the latest. `judged` asks for the optimum too."""
        bench, run = self._prepare(settings)
        problem = bench.problem
        run.advance(seconds)
        is_quick = problem.objective.rows * problem.objective.terms**2 <= QUICK_OPTIMUM
        plane = _plane(problem, settings.get("plane") or ())
        best = self._best(bench, run, plane) if judged or is_quick or bench.floor is not None else None
        path, losses = run.path, np.array(run.losses)
        history = History(
            run.length,
            run.done,
            run.steps,
            losses,
            np.array(run.held_out_losses),
            None if best is None else losses - best.loss,
            path[:, plane],
            float(np.hypot.reduce(run.first_gradient[plane])),
            path[0],
            problem.scaling.to_original(path[-1]),
        )
        return Snapshot(
            _names(problem),
            plane,
            run.rate,
            problem.safe_rate,
            self._view(bench, settings).scene,
            history,
            self.frame(settings, run.length if step is None else step, exact=run.done, page=page),
            best,
            judge(run) if best and run.done else None,
        )

    def frame(self, settings: Settings, step: int, exact: bool = True, page: int | None = None) -> Frame:
        """Return a step that has been taken, or the next. Unless `exact`, a slightly earlier one may do."""
        bench, run = self._prepare(settings)
        problem = bench.problem
        if not run.states or (exact and step == run.states[-1].step + 1):
            run.advance(0)
        design = self._workspace.design(settings)
        cost = problem.objective.signed.size + STEP_OVERHEAD
        state, point = run.at(step, math.inf if exact else max(QUICK_FRAME / cost, 1))
        plane = _plane(problem, settings.get("plane") or ())
        with np.errstate(all="ignore"):  # A run that is about to overflow can still be looked at.
            whole, weights = run.whole(point), problem.scaling.to_original(state.weights)
            return Frame(
                state.step,
                run.states[-1].step,
                whole.loss,
                None if bench.floor is None else whole.loss - bench.floor,
                problem.held_out.at(state.weights).loss if problem.held_out else None,
                accuracy(whole),
                weights,
                state.weights[plane],
                point.gradient[plane],
                self._view(bench, settings).at(state.weights),
                *spread(whole),
                work_out(run, state, point, design.selection)
                if "numbers" in (settings.get("show") or ())
                else None,
                None if page is None else rows.page(design, weights, page),
            )

    def download(self, settings: Settings, step: int) -> np.ndarray:
        """Return every row with its probability at `step`, as CSV."""
        _, run = self._prepare(settings)
        while not run.done and (not run.states or run.states[-1].step < step):
            run.advance(0)
        return rows.download(self._workspace.design(settings), self.frame(settings, step).weights)

    def _prepare(self, settings: Settings) -> tuple[_Bench, Run]:
        chosen = pick(settings, "penalty", "training")
        fixed = {name: chosen.get(name, settings.get(name)) for name in Problem.SETTINGS}
        bench = self._bench.get(
            (self._workspace.design_key(settings), fixed),
            lambda: _Bench(Problem(self._workspace.design(settings).cases, fixed)),
        )
        return bench, bench.run.get(chosen, lambda: Run(bench.problem, chosen))

    def _view(self, bench: _Bench, settings: Settings) -> DataView:
        names = settings.get("axes") or ()
        return bench.view.get(names, lambda: DataView(bench.problem, names))

    def _best(self, bench: _Bench, run: Run, plane: list[int]) -> Best:
        problem = bench.problem
        goal = problem.goal
        bench.floor = goal.loss

        def draw() -> Surface:
            # Without a bias, a surface that has the bias on an axis shows what the run is missing.
            is_missing = 0 in plane and not problem.has_bias
            return surface(problem.with_bias() if is_missing else problem, (plane[0], plane[1]))

        is_finite = goal.status is Status.CONVERGED
        return Best(
            goal.loss,
            problem.scaling.to_original(goal.nearest(run.states[-1].weights)) if is_finite else None,
            wrong_signs(run) if is_finite else [],
            bench.surface.get(plane, draw) if len(plane) == 2 else None,
        )


def _names(problem: Problem) -> list[str]:
    return ["Bias", *(term.name for term in problem.cases.formula.terms[1:])]


def _plane(problem: Problem, wanted: Sequence[str]) -> list[int]:
    """Return the terms on the loss surface's axes: those named, made up to two, with the bias last."""
    names = _names(problem) if wanted else []
    named = [names.index(name) for name in wanted if name in names]
    return list(dict.fromkeys([*named, *problem.steepest_terms, 0]))[:2]
