"""Checks a solution in a child process, which is ended when its time is up.

The child says that it is ready, reads the source, and answers with pickles: each piece of printed text as
it comes, and then the report.
"""

import faulthandler
import io
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress

from logreg.teach.exercise.checker import check
from logreg.teach.exercise.mistakes import CRASH, TIME_LIMIT, TIMEOUT
from logreg.teach.exercise.report import Report


def check_in_child(source: str, seconds: float = TIME_LIMIT) -> Report:
    # -P keeps a learner's own numpy.py or logreg.py in the current folder from being imported.
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as child:
        assert child.stdout
        try:
            child.stdout.readline()
            answers, ending = child.communicate(source.encode(), seconds)[0], CRASH
        except subprocess.TimeoutExpired:
            _end(child)
            answers, ending = child.communicate()[0], TIMEOUT
        finally:
            _end(child)

    stream, printed = io.BytesIO(answers), []
    with suppress(EOFError, pickle.UnpicklingError):
        while not isinstance(answer := pickle.load(stream), Report):
            printed.append(answer)
        return answer
    return Report(False, [ending], "".join(printed).strip("\n"))


def _end(child: subprocess.Popen[bytes]) -> None:
    """End the child, and any process that the solution started."""
    if sys.platform == "win32":
        child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def _serve() -> None:
    channel = os.fdopen(os.dup(1), "wb", buffering=0)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    faulthandler.dump_traceback_later(2 * TIME_LIMIT, exit=True)  # in case the parent is killed first
    channel.write(b"ready\n")
    report = check(sys.stdin.buffer.read().decode(), echo=lambda text: pickle.dump(text, channel))
    pickle.dump(report, channel)
    os._exit(0)  # without waiting for threads that the solution left running


if __name__ == "__main__":
    _serve()
