"""Runs in Pyodide: what a visitor does, in the usual order. The files that each step reads become a pack."""


def first() -> None:
    import bridge  # noqa: F401

    from logreg import session

    session.warm_up()
