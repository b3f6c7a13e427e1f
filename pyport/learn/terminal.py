"""Draw a document in the terminal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Column
from rich.table import Table as RichTable
from rich.text import Text as RichText

from pyport.learn import document as doc

_MAX_WIDTH = 100
_MARGIN = 12
_TONES = {"good": "green", "bad": "red", "warn": "yellow", "muted": "dim"}
_ASCII = str.maketrans("✓✗→×…·─═│┌²³", "+x>x:.-=|+23")
_MARKS = {"good": "✓ ", "bad": "✗ ", "warn": "! ", "muted": ""}


def print_document(document: doc.Document) -> None:
    with _console() as console:
        console.print(RichText(document.title, "bold"))
        console.print(Rule(characters="═", style="dim"))
        for block in document.blocks:
            console.print()
            if isinstance(block, doc.SideBySide):
                _print_code(console, block.sides)
            console.print(_draw(block, console.width), end="")


def print_contents(lessons: Sequence[tuple[str, str, str]], footer: str) -> None:
    """List lessons, given as (topic, id, title)."""
    width = max(len(name) for _, name, _ in lessons)
    with _console() as console:
        for topic, members in groupby(lessons, key=lambda lesson: lesson[0]):
            table = RichTable.grid(padding=(0, 2))
            table.add_column(style="cyan", width=width)
            for _, name, title in members:
                table.add_row(name, RichText(title))
            console.print(RichText(topic, "bold"), Padding.indent(table, 2), "")
        console.print(_prose(footer))


@contextmanager
def _console() -> Iterator[Console]:
    """Collect the output, then write it without padding, in characters that the terminal has."""
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, _MAX_WIDTH)
    with console.capture() as capture:
        yield console
    text = "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())
    if console.options.ascii_only:
        text = text.translate(_ASCII).encode("ascii", "replace").decode()
    console.file.write(text)


def _draw(block: doc.Block, width: int) -> RenderableType:
    match block:
        case doc.Heading(text):
            return Rule(RichText(text, "bold"), align="left", style="dim")
        case doc.Prose(text, ""):
            return Group(_prose(text))
        case doc.Prose(text, label):
            return _labelled(label, text)
        case doc.SideBySide(sides):
            return _results(sides, width)
        case doc.Parallel(rows):
            return Group(*_parallel(rows, width))
        case doc.Table(headers, rows):
            table = RichTable(box=box.SIMPLE_HEAD, show_edge=False)
            for header in headers:
                table.add_column(header, justify="right", overflow="fold")
            for row in rows:
                table.add_row(*row)
            return table
        case doc.CellMap():
            return Group(*_grid(block))
        case doc.Plot(name, caption):
            return _labelled("Plot", f"{caption} (`{name}.png`)")
    raise TypeError(block)


def _prose(text: str) -> RichText:
    return RichText.assemble(*((piece, "cyan" if code else "") for piece, code in doc.spans(text)))


def _label_grid() -> RichTable:
    return RichTable.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))


def _labelled(label: str, text: str) -> RichTable:
    table = _label_grid()
    table.add_row(RichText(label, "bold"), _prose(text))
    return table


def _verdict(verdict: doc.Badge) -> RichText:
    return RichText(_MARKS[verdict.tone] + verdict.text, _TONES[verdict.tone])


def _print_code(console: Console, sides: Sequence[doc.Pane]) -> None:
    """Print code unwrapped, so that it can be copied."""
    longest = max(len(line) for side in sides for line in side.code.splitlines())
    margin = max(_MARGIN, *(len(side.label) + 4 for side in sides))
    beside = margin + longest <= console.width and any(side.label for side in sides)
    for side in sides:
        label = f"  {side.label}"
        if side.label and not beside:
            console.print(RichText(label, "bold"))
        for line in side.code.splitlines():
            start = label.ljust(margin) if beside else ""
            console.print(RichText.assemble((start, "bold"), (line, "cyan")), soft_wrap=True)
            label = ""


def _results(sides: Sequence[doc.Pane], width: int) -> RenderableType:
    results = [(side, side.result) for side in sides if side.result]
    if not results:
        return Group()
    needs = [
        max(20, *(() if shown.failed else map(len, shown.text.splitlines())), len(shown.caption))
        for _, shown in results
    ]
    if len(results) > 1 and sum(needs) + 3 * len(needs) + 1 > width:
        return Group(*(_results([side], width) for side, _ in results))
    table = RichTable(box=box.ROUNDED, border_style="dim", expand=True)
    for (side, _), need in zip(results, needs, strict=True):
        table.add_column(side.label, ratio=need, overflow="fold", min_width=min(need, width - 4))
    table.add_row(*(RichText(shown.text, "red" if shown.failed else "") for _, shown in results))
    table.add_row(*(RichText(shown.caption, "dim") for _, shown in results))
    table.add_row(*(_verdict(side.verdict) if side.verdict else "" for side, _ in results))
    return table


def _parallel(rows: Sequence[doc.Row], width: int) -> Iterator[RenderableType]:
    half = (width - 3) // 2
    labels = [RichText(side.label, "bold") for side in (rows[0].octave, rows[0].numpy)]
    yield _two_columns(labels, half)
    for row in rows:
        sides = (row.octave, row.numpy)
        yield Rule(style="dim", characters="·")
        if all(_widest(side) <= half for side in sides):
            yield _two_columns([RichText(side.code, "cyan") for side in sides], half)
            if row.octave.result and row.numpy.result:
                yield _two_columns([_answer(row.octave.result), _answer(row.numpy.result)], half)
        else:
            yield _stacked(sides)
        remark = [_verdict(row.verdict)] if row.verdict else []
        remark += [_prose(row.note)] if row.note else []
        if remark:
            yield RichText(". ").join(remark)


def _widest(side: doc.Pane) -> int:
    answer = side.result.text if side.result and not side.result.failed else ""
    return max(*map(len, side.code.splitlines()), 2 + max(map(len, answer.split("\n"))))


def _two_columns(cells: Sequence[RenderableType], half: int) -> RichTable:
    table = RichTable.grid(padding=(0, 0))
    for width in (half, 3, half):
        table.add_column(width=width, overflow="fold")
    table.add_row(cells[0], "", cells[1])
    return table


def _stacked(sides: Sequence[doc.Pane]) -> RichTable:
    table = _label_grid()
    for side in sides:
        table.add_row(RichText(side.label, "bold"), RichText(side.code, "cyan"))
        if side.result:
            table.add_row("", _answer(side.result))
    return table


def _answer(shown: doc.Shown) -> RichTable:
    table = RichTable.grid(Column(width=2), Column(overflow="fold"))
    text = (
        RichText(f"{shown.caption}: {shown.text}", "red") if shown.failed else RichText(shown.text)
    )
    table.add_row(RichText("→", "dim"), text)
    return table


def _grid(grid: doc.CellMap) -> Iterator[RichText]:
    def number(position: int | None, first: int) -> str:
        return "…" if position is None else str(position + first)

    width = max(len(text) for row in grid.cells for text, _ in row)
    for label, first, style in (("Octave", 1, "yellow"), ("NumPy", 0, "blue")):
        numbers = "".join(f"  {number(j, first):>{width}} " for j in grid.columns)
        yield RichText(f"{label + ' →':>17}{numbers}", style)
    if not grid.rows:
        yield RichText.assemble(" " * 17, *_cells(grid.cells[0], width))
        return
    edge = "┌" + "─" * ((width + 3) * len(grid.columns))
    yield RichText.assemble(("  Octave", "yellow"), ("  NumPy ", "blue"), (edge, "dim"))
    for i, row in zip(grid.rows, grid.cells, strict=True):
        labels = (f"{number(i, 1):>8}", "yellow"), (f"{number(i, 0):>7} ", "blue")
        yield RichText.assemble(*labels, ("│", "dim"), *_cells(row, width))


def _cells(row: Sequence[tuple[str, bool]], width: int) -> Iterator[tuple[str, str]]:
    for text, chosen in row:
        yield (f" [{text:>{width}}]", "bold green") if chosen else (f"  {text:>{width}} ", "")
