"""Checks a solution in this process. Whoever calls it must be able to end the process: see `process`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from logreg import progress
from logreg.teach.exercise import predicting, training
from logreg.teach.exercise.cases import Case, prediction_cases, training_cases
from logreg.teach.exercise.mistakes import TITLES, Mistake, mistake
from logreg.teach.exercise.report import Report, outcome
from logreg.teach.exercise.solution import FORMS, Call, Echo, Form, Solution, own_traceback
from logreg.teach.exercise.tasks import TASKS, Task
from logreg.teach.exercise.trial import Trial, mutated, raised

Trials = list[Trial[Any]]
Judge = Callable[[Solution, Any, Form], Trials]


class Service:
    """What the page's worker calls."""

    def check(self, source: str, task: str) -> Report:
        """Printed text also travels as progress, so that it is not lost if the worker has to be ended."""
        return check(source, task, echo=lambda text: progress.report(text, 1))


def check(source: str, task: str | None = None, echo: Echo = lambda text: None) -> Report:
    """Check `source` against the task with this id, or else against each task that it defines."""
    solution = Solution(source, echo)
    with solution.surroundings(), np.errstate(all="ignore"):
        loading = solution.load()
        tasks = [each for each in TASKS if each.id == task] or _attempted(solution)
        obstacle = (
            raised(loading.error, "As the file was loaded") if loading.error else _lack(solution, tasks)
        )
        trials = [] if obstacle else [trial for each in tasks for trial in _try_task(solution, each)]
        calls = [loading, *(trial.call for trial in trials)]
        if solution.forbidden:
            return _report([_forbidden(solution.forbidden[0])], calls, [])
        return _report([obstacle] if obstacle else [m for t in trials for m in t.mistakes], calls, trials)


def _attempted(solution: Solution) -> list[Task]:
    """A task is known by its trainer, since the first task may well have a helper named predict_proba."""
    by_trainer = [task for task in TASKS if solution.defines(task.functions[0])]
    return by_trainer or [task for task in TASKS if any(map(solution.defines, task.functions))]


def _lack(solution: Solution, tasks: list[Task]) -> Mistake | None:
    missing = [name for task in tasks for name in task.functions if not solution.defines(name)]
    if tasks and not missing:
        return None
    names = " and no ".join(missing or [task.functions[0] for task in TASKS])
    return mistake("exception", f"The code defines no {names}. Check the spelling and the indentation.")


def _forbidden(library: str) -> Mistake:
    return mistake(
        "forbidden-import",
        f"The code imports {library}. This exercise is to be done with NumPy and the standard library alone.",
    )


def _try_task(solution: Solution, task: Task) -> Trials:
    trials = _try_function(solution, training.judge, training_cases(task.summed))
    if "predict_proba" in task.functions:
        trials += _try_function(solution, predicting.judge, prediction_cases())
    return trials


def _try_function(solution: Solution, judge: Judge, cases: Sequence[Case]) -> Trials:
    """Judge one function on the form of arguments that suits it best."""
    attempts = []
    for form in FORMS:
        trials = judge(solution, cases, form)
        for trial in trials:
            if trial.call.error and not trial.mistakes:
                trial.mistakes.append(raised(trial.call.error, f'In the case "{trial.case.name}"'))
            if trial.call.changed:
                trial.mistakes.append(mutated(trial.case.function, trial.call))
        attempts.append(trials)
        if not any(_vagueness(trials)):
            break
    best = min(attempts, key=_vagueness)
    # Code that converts lists by copying and code that converts arrays by copying each harm the other form.
    on_lists = solution.call(cases[1], "lists", probe=True)
    if on_lists.changed and not on_lists.error:
        best[1].mistakes.append(mutated(cases[1].function, on_lists))
    return best


def _vagueness(trials: Trials) -> list[int]:
    """Count the cases with each of the mistakes that an unexpected form of arguments could cause."""
    kinds = ("exception", "wrong-shape", "wrong-result")
    return [sum(any(found.id == kind for found in trial.mistakes) for trial in trials) for kind in kinds]


def _report(mistakes: list[Mistake], calls: list[Call], trials: Trials) -> Report:
    """Name each kind of mistake once, the most basic first."""
    first = {found.id: found for found in reversed(mistakes)}
    errors = [call.error for call in calls if call.error]
    return Report(
        passed=not mistakes,
        mistakes=[first[kind] for kind in TITLES if kind in first],
        output="".join(call.printed for call in calls).strip("\n"),
        traceback=own_traceback(errors[0])[0] if errors else "",
        cases=[outcome(trial) for trial in trials],
    )
