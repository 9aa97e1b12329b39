import json

import pytest

from logreg import InputError, wire, workspace
from logreg.session import Session

TABLE = b"id,dose,site,cured\n1,1.5,a,no\n2,2,b,yes\n3,,a,no\n4,4,b,no\n5,5,a,yes\n"


def described(data=TABLE, **settings):
    session = Session()
    session.hold(data)
    return session.describe({"file": 1, **settings})


def test_a_table_is_described_with_its_default_columns():
    description = described()
    assert description.preview[2] == ["3", "", "a", "no"]
    assert (description.choice.target, description.choice.features) == ("cured", ("dose", "site"))
    assert (description.used.positive, description.used.rows, description.used.dropped) == (
        "yes",
        4,
        {"dose": 1},
    )


def test_a_refused_choice_still_fills_the_controls():
    description = described(target="DOSE", features=["site", "no such column"])
    assert "no such column" in description.refusal.message
    assert (description.choice.target, description.choice.features) == ("dose", ["site"])
    assert description.used is None


def test_a_file_that_cannot_be_read_is_refused():
    with pytest.raises(InputError, match="Line 3"):
        described(b"a,b\n1,0\n2,1,9\n3,0\n4,1\n")


def test_a_model_past_the_pages_limit_is_refused(monkeypatch):
    monkeypatch.setattr(workspace, "MAX_CELLS", 7)
    assert "4 rows × 2 terms is past the page's limit" in described().refusal.message


def test_a_new_file_replaces_the_old_one():
    session, settings = Session(), {"file": 1}
    session.hold(TABLE)
    session.describe(settings)
    session.hold(b"x,y\n1,0\n2,1\n")
    assert session.describe(settings).choice.target == "y"


def test_a_refusal_crosses_to_the_page_as_a_value():
    settings = {"example": "blobs", "start": [1]}
    text, _ = wire.answer(Session(), "train", json.dumps({"action": "advance", "settings": settings}), print)
    assert json.loads(text)["refusal"]["remedies"] == [
        {"label": "Start from zero", "change": {"start": None}}
    ]
