"""The benchmark's rows, printed as Markdown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    """A bound on the ratio of a row, or on its figure if it has no peer."""

    bound: float
    at_least: bool

    def met(self, value: float) -> bool:
        return value >= self.bound if self.at_least else value <= self.bound


def at_least(bound: float) -> Target:
    """logreg is this many times as quick as the peer, or the figure is at least this."""
    return Target(bound, True)


def at_most(bound: float) -> Target:
    """logreg takes at most this many times what the peer takes, or the figure is at most this."""
    return Target(bound, False)


@dataclass(frozen=True)
class Row:
    HEADER = "| What | logreg | Beside | Ratio | Target | Met |\n|---|---:|---|---:|---|---|"

    what: str
    figure: float
    unit: str
    target: Target | None = None
    peer: str = ""
    peer_figure: float = 0

    def __str__(self) -> str:
        beside, ratio, judged, unit = "", "", self.figure, f" {self.unit}"
        if self.peer:
            as_share = self.target is not None and not self.target.at_least
            judged = self.figure / self.peer_figure if as_share else self.peer_figure / self.figure
            beside, unit = f"{self.peer}: {_number(self.peer_figure)} {self.unit}", "×"
            ratio = f"{judged:.2f}× {'of it' if as_share else 'better'}"
        target, met = "", ""
        if self.target:
            target = f"{'≥' if self.target.at_least else '≤'} {self.target.bound:g}{unit}"
            met = "yes" if self.target.met(judged) else "**no**"
        return f"| {self.what} | {_number(self.figure)} {self.unit} | {beside} | {ratio} | {target} | {met} |"


@dataclass(frozen=True)
class Routes:
    """The milliseconds that a feature takes by each route that offers it."""

    HEADER = "| Feature | Rows | Page | Python | Command |\n|---|---:|---:|---:|---:|"

    what: str
    rows: int
    page: float
    python: float | None = None
    command: float | None = None

    def __str__(self) -> str:
        times = ("" if ms is None else f"{_number(ms)} ms" for ms in (self.page, self.python, self.command))
        return f"| {self.what} | {self.rows:,} | {' | '.join(times)} |"


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def shape(rows: int, columns: int) -> str:
    return f"{rows:,}×{columns:,}"
