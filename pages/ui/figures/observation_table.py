"""L*'s observation table, for a page and for LaTeX."""

from collections.abc import Collection

from pages.ui.figures.wording import Html, code, paragraph, state_name, verdict
from regkern_core.dfa.alphabet import Word, show_word
from regkern_core.formats import latex_text
from regkern_core.recovery.table import TableRow, TableView

MOST_ROWS = 80
MOST_COLUMNS = 10


def _joined(prefix: Word, suffix: Word) -> tuple[str, ...]:
    return (*prefix, *suffix)


def _fresh(is_new: bool) -> str:
    return ' class="fresh"' if is_new else ""


def _answer(answer: bool | None, is_asked: bool) -> str:
    if answer is not None:
        return verdict(answer, ("", ""))
    return '<b class="asked">?</b>' if is_asked else "·"


def _state(row: TableRow) -> str:
    if None in row.cells:
        return ""
    return "<b>none yet</b>" if row.state is None else state_name(row.state)


def _rows_shown(rows: list[TableRow], important: list[bool], most: int) -> list[int]:
    """The places of at most so many rows: the important ones, and then those nearest to the line below S."""
    line = sum(row.in_s for row in rows) - 0.5
    ranked = sorted(range(len(rows)), key=lambda place: (not important[place], abs(place - line)))
    return sorted(ranked[:most])


def table_html(
    view: TableView,
    *,
    old_prefixes: int | None = None,
    old_suffixes: int | None = None,
    marked: Collection[Word] = (),
    asked: Word | None = None,
    most_rows: int = MOST_ROWS,
) -> Html:
    """The table and its legend. A large one keeps its newest columns, and the rows that matter most.

    Rows and columns are marked as new if they come after the first `old_prefixes` and `old_suffixes`, and so are
    the rows of the prefixes in `marked`. Blank cells for the word `asked` show a question mark.
    """
    suffixes, rows = view
    prefixes = [row.prefix for row in rows if row.in_s]
    new_prefixes = set() if old_prefixes is None else set(prefixes[old_prefixes:])
    first_new_column = len(suffixes) if old_suffixes is None else old_suffixes
    columns = range(len(suffixes))[-MOST_COLUMNS:]

    def is_new(row: TableRow) -> bool:
        return row.prefix in marked or (row.prefix if row.in_s else row.prefix[:-1]) in new_prefixes

    def is_asked(row: TableRow, column: int) -> bool:
        return asked is not None and _joined(row.prefix, suffixes[column]) == tuple(asked)

    def cell_html(row: TableRow, column: int) -> str:
        answer = _answer(row.cells[column], is_asked(row, column))
        return f"<td{_fresh(column >= first_new_column)}>{answer}</td>"

    def row_html(row: TableRow) -> str:
        cells = "".join(cell_html(row, column) for column in columns)
        return f"<tr{_fresh(is_new(row))}><td>{code(row.prefix, 24)}</td>{cells}<td>{_state(row)}</td></tr>"

    def across(style: str, text: str) -> str:
        return f'<tr class="{style}"><td colspan="{len(columns) + 2}">{text}</td></tr>'

    if asked is None:
        important = [is_new(row) or row.state is None for row in rows]
    else:
        important = [any(is_asked(row, column) for column in columns) for row in rows]
    body = []
    previous = -1
    for place in _rows_shown(rows, important, most_rows):
        if previous < len(prefixes) <= place:
            body.append(across("part", "The same prefixes, followed by one symbol"))
        elif place > previous + 1:
            body.append(across("gap", "⋮"))
        body.append(row_html(rows[place]))
        previous = place

    head = [f"<th{_fresh(column >= first_new_column)}>{code(suffixes[column], 12)}</th>" for column in columns]
    legend = (
        "A cell is the teacher's answer for its row's prefix followed by its column's suffix: "
        f"{verdict(True, ('', 'in'))} or {verdict(False, ('not in', ''))} the language. Equal rows are one state."
    )
    if len(rows) > most_rows or len(suffixes) > MOST_COLUMNS:
        legend += f" This is part of a table of {len(rows):,} rows and {len(suffixes):,} columns."
    return Html(
        '<div class="sheet observations"><table>'
        f"<thead><tr><th>Prefix ↓ Suffix →</th>{''.join(head)}<th>State</th></tr></thead>"
        f"<tbody>{''.join(body)}</tbody></table></div>{paragraph(Html(legend))}"
    )


def table_latex(view: TableView) -> str:
    """The whole table as a `tabular`, with 1 for "in the language" and 0 for not, as Angluin writes it."""

    def word(symbols: Word) -> str:
        return rf"\texttt{{{latex_text(show_word(symbols))}}}"

    def line(cells: list[str]) -> str:
        return "  " + " & ".join(cells) + r" \\"

    def row_line(row: TableRow) -> str:
        answers = ["" if answer is None else str(int(answer)) for answer in row.cells]
        state = "" if row.state is None else f"$q_{{{row.state}}}$"
        return line([word(row.prefix), *answers, state])

    return "\n".join(
        [
            rf"\begin{{tabular}}{{l|{'c' * len(view.suffixes)}|l}}",
            line(["", *map(word, view.suffixes), "State"]),
            r"  \hline",
            *(row_line(row) for row in view.rows if row.in_s),
            r"  \hline",
            *(row_line(row) for row in view.rows if not row.in_s),
            r"\end{tabular}",
            "",
        ]
    )
