"""Which rows are data, and which only sum up the others."""

import pytest

from logreg import InputError, read_table

GROUPS = "rating,bought,shown\nPoor,3,40\nGood,20,41\nExcellent,30,45\n"
PEOPLE = "name,age,visits\nAnn,30,2\nBob,40,3\nCy,47,8\n"
PARTIAL = "surgery,age,revised\n" + "".join(f"Partial,{40 + row % 50},{row % 2}\n" for row in range(600))


def read(text, **overrides):
    return read_table(text.encode(), **overrides)


DATA = {
    "a level that starts late": PARTIAL + "".join(f"Total,{50 + row},1\n" for row in range(40)),
    "a level with a few rows": PARTIAL + "Total,,1\nTotal,,\n",
    "a level seen far above": PARTIAL + "Total,50,0\n" + "Partial,60,1\n" * 50 + "Total,,\n",
    "a level with one row": PARTIAL + "Total,64,1\n",
    "a grade": GROUPS + "Average,11,42\n",
    "a grade with equal trials": "grade,bought,shown\nPoor,3,40\nGood,20,40\nAverage,15,40\n",
    "a degree that adds up": "loss,dead,n\nNone,3,40\nPartial,5,41\nTotal,8,45\n",
    "a degree with many cases": GROUPS + "Total,200,900\n",
    "a name with a gap": PEOPLE + "Max,33,\n",
    "a name with nothing": PEOPLE + "Max,,\n",
    "a name with the highest values": PEOPLE + "Max,47,8\n",
    "two names": PEOPLE + "Min,35,2\nMax,33,4\n",
    "a title with gaps": PEOPLE + "Total Recall,33,\n",
    "a name amid the rows": "school,a,b\nElm,1,20\nOak,3,19\nAll Saints,4,21\nAsh,2,20\n",
    "one sum of two": "dose,dead,n\nA,1,20\nB,1,19\nC,2,21\nD,4,20\nE,7,18\nF,15,22\n",
    "one sum beside equal trials": "dose,dead,n\nA,1,20\nB,1,20\nC,2,20\nD,4,20\nE,7,20\nF,15,20\n",
    "the only number": "id,visits\na,1\nb,1\nc,2\nd,1\ne,1\nf,6\n",
}


@pytest.mark.parametrize("file", DATA.values(), ids=DATA)
def test_a_row_that_only_looks_like_a_total_is_kept(file):
    assert read(file).cells() == [line.split(",") for line in file.splitlines()[1:]]


@pytest.mark.parametrize(
    "footer",
    [
        "Total,53,126",
        "All,53,126",
        "Total,50,120",  # out of date
        "Total,53,42",  # a sum and a mean
        "Total,53,43",  # a sum and a weighted mean
        "Total,3,",
        "Total,,",
        "Total,53",
        "Average,17.67,42",
        "Average,18,42",
        "Count,3,3",
        "Median,20,41",
        "Min,3,40\nMax,30,45\nSD,13.65,2.65",
        "-----\nTotal,53,126\n\nSource: the shop",
        "Yhteensä,53,126",
    ],
)
def test_totals_are_skipped_with_a_note(footer):
    table = read(GROUPS + footer)
    assert table.column("bought").numbers().tolist() == [3, 20, 30]
    assert [note.id for note in table.notes] == ["skipped_rows"]


def test_a_label_that_is_not_borne_out_is_pointed_out():
    (note,) = read(GROUPS + "Average,11,42\n").notes
    assert note.text.startswith("Line 5 was kept as data")


def test_a_row_that_is_cut_off_is_not_taken_for_a_total():
    with pytest.raises(InputError, match="Line 604 has 2 cells"):
        read(PARTIAL + "Total,50,1\nTotal,60,0\nTotal,7")


def test_the_note_offers_to_keep_every_row():
    rows = [",kg,cm", "a,1,10", ",,", "b,3,12", "name,x,y", "c,5,18", "Total,9,40", "Source: us,,"]
    file = "\n".join(["name,x,y", *rows, "Printed on Monday", ",,"])
    (note,) = read(file).notes
    assert "line 2 (under the header), line 6 (the header again), line 8 (a totals row)" in note.text
    table = read(file, **note.remedies[0].change)
    assert table.cells() == [row.split(",") for row in rows]
    assert [(each.line, each.is_row) for each in table.receipt.skipped] == [(10, False)]
    assert not any(note.remedies for note in table.notes if note.id == "skipped_rows")
