"""Runs in Pyodide: what a visitor does, in the usual order. The files that each step reads become a pack."""


def first() -> None:
    import bridge  # noqa: F401
    import sitecustomize

    from logreg import session

    sitecustomize.started()

    session.warm_up()
