"""The table of speeds, in Markdown that is aligned so that it reads as plain text too."""

from __future__ import annotations

from results import Name, Run


def figure(value: float) -> str:
    """About three digits, never with an exponent."""
    digits = 0 if value >= 100 else 1 if value >= 10 else 2 if value >= 0.1 else 3
    return f"{value:.{digits}f}"


def duration(seconds: float) -> str:
    size, unit = (1, "s") if seconds >= 1 else (1e-3, "ms") if seconds >= 1e-3 else (1e-6, "µs")
    return f"{figure(seconds / size)} {unit}"


def markdown(header: list[str], rows: list[list[str]], text_columns: int) -> str:
    """Leaves out empty columns. Those after the first `text_columns` are numbers."""
    columns = []
    for index, (title, *cells) in enumerate(zip(header, *rows)):
        if any(cells):
            width = max(len(cell) for cell in (title, *cells))
            align, end = (str.ljust, "-") if index < text_columns else (str.rjust, ":")
            rule = end.rjust(width, "-")
            columns.append([align(cell, width) for cell in (title, rule, *cells)])
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*columns))


def _row(run: Run, name: Name, plain: str) -> list[str]:
    def times(other: Name) -> str:
        ratio = None if name.contender == "limit" else run.ratio(name, other)
        return "" if ratio is None else figure(ratio)

    result = run.results[name]
    share = run.ratio(name, result.limit)
    return [
        name.contender,
        figure(result.speed / 1e9),
        times(name._replace(contender="reference")),
        times(name._replace(contender="scalar")),
        times(name._replace(contender="baseline")),
        times(name._replace(workload=plain)),
        "" if share is None else f"{share:.0%}" if share >= 0.01 else "<1%",
        f"±{result.spread:.0%}" if len(result.speeds) > 1 else "",
    ]


def _workload(run: Run, workload: str) -> str:
    plain = workload.partition("-")[0]
    names = [name for name in run.results if name.workload == workload]
    rows = []
    for board in dict.fromkeys(name.board for name in names):
        for index, name in enumerate(name for name in names if name.board == board):
            rows.append([board if index == 0 else "", *_row(run, name, plain)])
    ratios = ["× reference", "× scalar", "× baseline", f"× {plain}", "Of limit"]
    header = ["Board", "Contender", "Gcell/s", *ratios, "Spread"]
    return f"### {workload}\n\n{markdown(header, rows, 2)}"


def table(run: Run) -> str:
    return "\n".join(_workload(run, name) for name in run.workloads())
