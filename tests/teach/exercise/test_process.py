import json

import pytest

from logreg.cli import main
from logreg.teach.exercise.process import check_in_child
from tests.teach.exercise.solutions import LOSSES, PROBABILITIES, edited


def ids(report):
    return [mistake.id for mistake in report.mistakes]


@pytest.mark.parametrize(
    "source",
    [
        "while True:\n    print('again')",
        edited(LOSSES, ("for step in range(iterations):", "print('again')\n    while iterations:")),
        "import subprocess, sys\nprint('again')\nsubprocess.run([sys.executable, '-c', 'while True: pass'])",
    ],
)
def test_an_endless_loop_is_a_timeout_and_its_output_is_kept(source):
    report = check_in_child(source, seconds=2)
    assert ids(report) == ["timeout"]
    assert "again" in report.output
    assert len(report.output) < 3000


def test_code_that_ends_python_does_not_pass():
    assert ids(check_in_child(LOSSES + "import os\nos._exit(0)")) == ["exception"]


def test_a_thread_left_running_does_not_hold_up_the_verdict():
    assert check_in_child(LOSSES + "import threading\nthreading.Timer(600, print).start()").passed


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Run `logreg check` on a file with this content, which is named so as to hide the package."""

    def run(content, *options):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "logreg.py").write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["check", "logreg.py", *options]), *capfd.readouterr()

    return run


def test_json_is_all_that_reaches_standard_output(command):
    status, out, err = command(LOSSES + "import os\nprint('mine')\nos.write(1, b'raw')", "--json")
    verdict = json.loads(out)
    assert (status, verdict["passed"], verdict["mistakes"], err) == (0, True, [], "")
    assert "mine" in verdict["output"]


def test_a_wrong_solution_exits_1_and_is_explained(command):
    status, out, _ = command(edited(PROBABILITIES, (" / len(y)", "")))
    assert status == 1
    assert "FAIL  train_logistic_regression: One feature" in out
    assert "[wrong-scale]" in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_passes(command, encoding):
    source = f"# Zoë’s solution\n{LOSSES}".replace("\n", "\r\n")
    assert command(source.encode(encoding))[0] == 0


def test_an_empty_file_does_not_pass(command):
    status, out, _ = command("")
    assert (status, "defines no train_logreg" in out) == (1, True)


def test_a_binary_file_is_refused(command):
    status, _, err = command(bytes(range(256)))
    assert (status, "cannot be read as text" in err) == (2, True)


def test_a_missing_file_is_refused(tmp_path, capsys):
    assert main(["check", str(tmp_path / "absent.py")]) == 2
    assert "absent.py" in capsys.readouterr().err


def test_the_help_says_whose_rights_the_file_runs_with(capsys):
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    assert "with your own rights" in " ".join(capsys.readouterr().out.split())
