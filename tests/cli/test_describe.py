"""`logreg describe`, and the reading options that every command shares."""

import io
import json
import shlex

import pytest

from logreg.cli import main

TRIAL = """\
Trial export
id;dose;site;cured
1;1,5;north;no
2;;west;yes
3;0,25;north;yes
4;2,75;west;no
5;2;west;yes
"""


@pytest.fixture
def describe(tmp_path, capsys):
    def run(text, *options):
        path = tmp_path / "data.csv"
        path.write_text(text, "utf-8")
        status = main(["describe", str(path), *options])
        return status, *capsys.readouterr()

    return run


def test_the_receipt_for_people(describe):
    status, out, err = describe(TRIAL, "--target", "CURED")
    assert status == 0
    assert [" ".join(line.split()) for line in out.splitlines() if line] == [
        "Table 5 rows, 4 columns",
        "Encoding utf-8",
        "Separator semicolon",
        "Decimal mark comma",
        "Header line 2",
        "Skipped line 1 (above the table): Trial export",
        "Column Kind Missing Values",
        "id number 0 1 to 5",
        "dose number 1 0.25 to 2.75",
        "site category 0 2 distinct: north, west",
        "cured category 0 2 distinct: no, yes",
        'Outcome "cured" is "yes"',
        'Predictors "dose" and "site"',
        'Categories "site"',
        "Rows used 4",
        'Rows dropped 1 (missing: "dose" 1)',
    ]
    assert '"id" (an identifier)' in err


def test_the_receipt_as_json(describe):
    got = json.loads(describe(TRIAL, "--json", "--target=cured")[1])
    assert (got["rows"], got["rows_used"], got["dropped"]) == (5, 4, {"dose": 1})
    assert [(each["name"], each["kind"], each["missing"]) for each in got["columns"]][1] == (
        "dose",
        "number",
        1,
    )
    assert [note["id"] for note in got["notes"]] == ["left_out"]


def test_every_override(describe):
    options = (
        "--encoding latin-1 --separator : --decimal , --header 2 --skip 3 --kinds n=category --missing x=9,-1"
        " --missing x=8 --decimals z=. --keep w=n/a --json"
    )
    text = "a:b:c:d\nn:x:z:w\n0:0:0:0\n1:1,250:1,250:n/a\n2:9:2:a\n1:8:3:a\n"
    got = json.loads(describe(text, *options.split())[1])
    assert (got["encoding"], got["rows"]) == ("latin-1", 3)
    assert [(each["kind"], each["missing"], each["high"]) for each in got["columns"]] == [
        ("category", 0, None),
        ("number", 2, 1.25),
        ("number", 0, 1250),
        ("category", 0, None),
    ]


@pytest.mark.parametrize("cell", ["about 5", "-", "it's 4,5 $HOME", 'a "b"'])
def test_the_remedy_of_a_refusal_can_be_pasted(describe, cell):
    text = "net pay\ty\n" + "".join(f"{row}.5\t{row % 2}\n" for row in range(20))
    text = text.replace("\n7.5", f"\n{cell}")
    status, out, err = describe(text, "--target=y")
    assert (status, out) == (2, "")
    assert f'Line 9, column "net pay": "{cell}" is not a number' in err
    remedy = shlex.split(err.splitlines()[-1].partition(": ")[2])
    assert json.loads(describe(text, "--target=y", "--json", *remedy)[1])["rows_used"] == 19


def test_a_refusal_names_the_option_that_answers_it(describe):
    status, _, err = describe("x,y\n" + "".join(f"{row}.5,{row}\n" for row in range(20)), "--target=y")
    assert status == 2
    assert "--positive" in err


def test_a_model_of_too_many_terms_is_refused(describe):
    text = "code,y\n" + "".join(f"c{row},{row % 2}\n" for row in range(2100))
    status, _, err = describe(text, "--target=y", "--features=code")
    assert status == 2
    assert "limit is 2,000" in err


def test_a_file_that_is_not_there(tmp_path, capsys):
    assert main(["describe", str(tmp_path / "absent.csv")]) == 2
    assert "absent.csv" in capsys.readouterr().err


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TRIAL.encode("utf-16"))))
    assert main(["describe", "-", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows"] == 5


def test_a_cell_cannot_command_the_terminal(describe):
    _, out, _ = describe("x,site\n1,\x1b[2Jnorth\n2,west\n3,west\n")
    assert "north" in out
    assert "\x1b" not in out
