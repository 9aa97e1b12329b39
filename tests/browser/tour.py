"""The package's features and error paths. Each stop is run natively and in the runtime that ships."""

import io
import tempfile
from pathlib import Path

import numpy as np

import logreg
from logreg import wire
from logreg.data.examples import EXAMPLES
from logreg.session import Session
from logreg.settings import SETTINGS

INDEX = np.arange(120)
X = np.column_stack([np.sin(INDEX), 3 * np.cos(INDEX * 2.3) + 5])
Y = (X[:, 0] + np.sin(INDEX * 7.7) > 0).astype(int)
ROWS = [["dose", "âge", "région", "ill"]]
ROWS += [[*X[row].round(3).tolist(), ("Süd", "Nord", "Est")[row % 3], int(Y[row])] for row in INDEX]
TEXT = "\n".join(",".join(map(str, row)) for row in ROWS)
SEPARATED = b"x,z,y\n1,3,0\n2,1,0\n3,2,0\n4,1,1\n5,3,1\n6,2,1\n"


def run(stop):
    return wire.plain(STOPS[stop]())


def refusal(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except logreg.InputError as error:
        return str(error)
    raise AssertionError(f"{arguments} was not refused")


def fitted(file=None, **options):
    return logreg.fit(logreg.read_table(file or TEXT.encode()), "y" if file else "ill", **options)


def textbook():
    wide = np.sin(np.arange(60_000).reshape(600, 100) ** 1.5)
    weights = logreg.train_logistic_regression(X, Y)
    return [
        weights,
        logreg.train_logreg(X, Y, 0.001, 5),
        logreg.train_logreg(wide, wide[:, 0] > wide[:, 1], 0.001, 5),
        logreg.predict_proba([[1e5, 0], [-1e5, 0], [1, 1]], weights),
    ]


def methods():
    runs = [logreg.train(X, Y, method=each, steps=20, holdout=0.2) for each in SETTINGS["method"].choices]
    return [(each.weights, each.held_out_losses, each.verdict().title) for each in runs]


def examples():
    session = Session()
    settings = [{"example": each.id, **each.settings, "steps": 3} for each in EXAMPLES.values()]
    return [session.train("advance", each).history.losses for each in settings]


def dialects():
    files = [TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "windows-1252")]
    files.append(TEXT.replace(",", ";").replace(".", ",").encode())
    files.append(("A title\r\n\r\n" + TEXT.replace("Süd", '"S, üd"').replace("Est", "NA")).encode())
    tables = [
        *map(logreg.read_table, files),
        logreg.read_table(TEXT.encode("mac-roman"), encoding="mac-roman"),
    ]
    return [(table.receipt, table.notes, table.cells(slice(3))) for table in tables]


def workbook():
    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(file)
    return logreg.fit(logreg.read_table(file.getvalue()), "ill").coefficients


def fits():
    models = [fitted(), fitted(intervals="profile"), fitted(l2=2), fitted(degree=2), fitted(SEPARATED)]
    return [(model.report.terms, model.summary()) for model in models]


def statistics():
    model = fitted()
    return model.tests(), model.unadjusted(), model.cross_validate(), model.reproduce(), model.cleaned_rows()


def saving():
    with tempfile.TemporaryDirectory() as folder:
        fitted().save(Path(folder, "model.json"))
        return logreg.load(Path(folder, "model.json")).predict_interval(logreg.read_table(TEXT.encode()))


def page():
    session, settings = Session(), {"file": 1, "show": ["numbers"]}
    session.hold(TEXT.encode())
    return [
        session.describe(settings),
        session.train("advance", settings, judged=True).best.surface.levels,
        session.train("frame", settings, step=3, page=0).weights,
        len(session.train("download", settings, step=3).tobytes().splitlines()),
        session.results("curve", settings, predictor="dose"),
        session.results("score", settings, data=TEXT.encode())["probabilities"],
        session.results("coefficients_file", settings).tobytes().splitlines()[0].decode(),
    ]


def refusals():
    files = (b"", b"\x00\x01\x02\xff" * 50, b"PK\x03\x04 not a workbook", b"%PDF-1.7")
    return [
        *(refusal(logreg.read_table, file) for file in files),
        refusal(logreg.read_table, TEXT.encode(), encoding="no such thing"),
        refusal(logreg.read_table, TEXT.encode(), max_bytes=100),
        refusal(logreg.fit, logreg.read_table(TEXT.encode()), "illl"),
        refusal(logreg.fit, logreg.read_table(TEXT.encode()), "région"),
        refusal(fitted, terms=["dose^"]),
        refusal(logreg.train_logreg, [[1], [np.nan]], [0, 1], 0.1, 1),
        refusal(logreg.train_logreg, [[1e300], [1e300]], [0, 0], 1e300, 5),
        refusal(logreg.train, X, Y, steps=-1),
        refusal(Session().results, "table", {}, saved="{not a model"),
    ]


STOPS = {
    stop.__name__: stop
    for stop in (textbook, methods, examples, dialects, workbook, fits, statistics, saving, page, refusals)
}
