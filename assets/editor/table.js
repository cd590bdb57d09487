// The Table tab: a row for each state and a column for each symbol.
//
// Its boxes are kept and refilled, never rebuilt, so that the focus stays where the keyboard put it.

import { button, group, html, textBox } from "../common/elements.js";
import { addState, freePlace, removeState, setStart, toggleAccepting } from "./drawing.js";
import { clamp } from "./geometry.js";
import { distinctNames } from "./names.js";
import { freeSymbol, headingRefusal, replaceColumn, setMoves } from "./table_edits.js";
import { LONGEST_TEXT } from "./typing.js";

const PAGE = { rows: 50, cells: 1200 }; // The most that are shown at once.
const FIRST_HEADINGS = ["", "Start", "Accepting", "State"]; // The symbols' columns follow these.
const HINT = "A cell names the next state, several, or none · A new name adds a state · Tab, Enter, ↑ and ↓ move";

/** Give `parent` exactly `count` children. `make` is given the index of each new one. */
function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
}

/** A box that hands its text to `keep` when it is left. It then shows whatever came of that. */
function cellBox(title, keep) {
  const change = () => {
    const text = box.value.trim();
    box.value = box.defaultValue;
    keep(text);
  };
  const box = textBox({ title, maxlength: LONGEST_TEXT, change, focus: () => box.select() });
  return box;
}

/** Show `text` in a box, but leave alone what somebody is typing there unless the drawing was `replaced`. */
function fillBox(box, text, replaced) {
  const isBeingTyped = box.matches(":focus") && box.value !== box.defaultValue && !replaced;
  box.defaultValue = text;
  if (!isBeingTyped && box.value !== text) box.value = text;
}

export class Table {
  topState = 0; // The state in the first row.
  columns = []; // Their symbols.
  newHeadings = new Map(); // For a column's symbol, what was typed over it, until Python has read that.

  constructor(store) {
    this.store = store;
    this.addRowButton = button("+ State", "Add a row. Or type a new name in any cell.", () => this.addRow());
    this.addColumnButton = button("+ Symbol", "Add a column. Head it eps for empty moves.", () => this.addColumn());
    this.rowsShown = html("span");
    this.pager = group(
      button("‹", "Show earlier states.", () => this.turnTo(this.topState - 1), "Earlier states"),
      this.rowsShown,
      button("›", "Show later states.", () => this.turnTo(this.topState + this.rowsPerPage), "Later states"),
    );
    this.head = html("tr", {}, ...FIRST_HEADINGS.map((heading) => html("th", {}, heading)));
    this.body = html("tbody", { keydown: (event) => this.onKey(event) });
    this.fields = html("fieldset", {}, html("table", {}, html("thead", {}, this.head), this.body));

    this.tools = [group(this.addRowButton, this.addColumnButton), this.pager];
    this.element = html("div", { class: "sheet" }, this.fields);
    this.hint = html("p", { class: "hint" }, HINT);
  }

  get rowsPerPage() {
    return Math.min(PAGE.rows, Math.ceil(PAGE.cells / (this.columns.length + 1)));
  }

  // Making the boxes

  makeHeading(column) {
    const box = cellBox("The symbol that this column reads.", (text) => this.rehead(this.columns[column], text));
    const remove = button("×", "Remove this symbol and its arrows.", () =>
      this.edit((drawing) => replaceColumn(drawing, this.store.labels, this.columns[column], [])),
    );
    return html("th", { class: "symbol" }, html("div", {}, box, remove));
  }

  makeRow(row) {
    const editState = (change) => () => this.edit((drawing) => change(drawing, this.topState + row));
    const rename = (name) => this.edit((drawing) => (drawing.states[this.topState + row].name = name));
    const controls = [
      button("×", "Remove this state and its arrows.", editState(removeState)),
      html("input", { type: "radio", title: "Start here.", change: editState(setStart) }),
      html("input", { type: "checkbox", title: "Accept strings that end here.", change: editState(toggleAccepting) }),
      cellBox("The state's name.", rename),
    ];
    return html("tr", {}, ...controls.map((control) => html("td", {}, control)));
  }

  makeCell(row, column) {
    const keep = (text) =>
      this.edit((drawing) => setMoves(drawing, this.store.labels, this.topState + row, this.columns[column], text));
    const box = cellBox("The next state. Part several with commas, or leave it empty for none.", keep);
    box.placeholder = "–";
    return html("td", {}, box);
  }

  // Filling them

  update({ replaced }) {
    const { drawing, labels, locked } = this.store;
    const names = distinctNames(drawing.states);
    this.columns = labels.alphabetOf(drawing);
    const page = Math.floor(clamp(this.topState, 0, Math.max(names.length - 1, 0)) / this.rowsPerPage);
    this.topState = page * this.rowsPerPage;
    const rows = Math.min(this.rowsPerPage, names.length - this.topState);

    this.fillHeadings(replaced);
    resize(this.body, rows, (row) => this.makeRow(row));
    for (let row = 0; row < rows; row++) this.fillRow(row, names, replaced);

    const total = names.length.toLocaleString("en");
    this.rowsShown.textContent = `${this.topState + 1} to ${this.topState + rows} of ${total}`;
    this.pager.hidden = rows === names.length;
    for (const control of [this.fields, this.addRowButton, this.addColumnButton]) control.disabled = locked;
  }

  fillHeadings(replaced) {
    const skipped = FIRST_HEADINGS.length;
    resize(this.head, skipped + this.columns.length, (index) => this.makeHeading(index - skipped));
    for (const [column, symbol] of this.columns.entries()) {
      const [box, remove] = this.head.children[skipped + column].firstChild.children;
      const isFixed = this.store.labels.fixedAlphabet?.includes(symbol) ?? false;
      fillBox(box, this.newHeadings.get(symbol) ?? symbol, replaced);
      box.setAttribute("aria-label", `Symbol ${column + 1}`);
      box.readOnly = isFixed;
      remove.setAttribute("aria-label", `Remove symbol ${symbol}`);
      remove.hidden = isFixed;
    }
  }

  fillRow(row, names, replaced) {
    const { drawing, labels } = this.store;
    const state = this.topState + row;
    const line = this.body.children[row];
    const skipped = FIRST_HEADINGS.length;
    resize(line, skipped + this.columns.length, (index) => this.makeCell(row, index - skipped));
    const [remove, start, accepting, name, ...boxes] = [...line.children].map((cell) => cell.firstChild);

    remove.setAttribute("aria-label", `Remove state ${names[state]}`);
    start.setAttribute("aria-label", `Start at ${names[state]}`);
    start.checked = drawing.start === state;
    accepting.setAttribute("aria-label", `${names[state]} accepts`);
    accepting.checked = drawing.states[state].accepting;
    name.setAttribute("aria-label", `Name of state ${state + 1}`);
    fillBox(name, names[state], replaced);

    const leaving = drawing.arrows.filter((arrow) => arrow.source === state);
    for (const [column, symbol] of this.columns.entries()) {
      const reading = leaving.filter((arrow) => labels.symbolsOf(arrow.label).includes(symbol));
      boxes[column].setAttribute("aria-label", `From ${names[state]} on ${symbol}`);
      fillBox(boxes[column], reading.map((arrow) => names[arrow.target]).join(", "), replaced);
    }
  }

  turnTo(state) {
    this.topState = state;
    this.update({ replaced: true });
  }

  // Editing

  /** As the store's `edit`. In the table a column stays until it is removed, even with no arrow in it. */
  edit(change) {
    this.store.edit((drawing) => {
      drawing.alphabet = [...this.columns];
      change(drawing);
    });
  }

  /** Give the column of `symbol` another heading, unless that would merge it with another or lose it. */
  async rehead(symbol, text) {
    this.newHeadings.set(symbol, text);
    const reading = await this.store.read(text);
    this.newHeadings.delete(symbol);
    const refusal = headingRefusal(symbol, reading, this.columns);
    if (refusal) this.store.refuse(refusal);
    else this.edit((drawing) => replaceColumn(drawing, this.store.labels, symbol, reading.symbols));
  }

  addRow() {
    this.edit((drawing) => (this.topState = addState(drawing, freePlace(drawing))));
    this.body.lastChild.children[FIRST_HEADINGS.indexOf("State")].firstChild.focus();
  }

  addColumn() {
    this.edit((drawing) => drawing.alphabet.push(freeSymbol(this.columns)));
    this.head.lastChild.querySelector("input").focus();
  }

  /** Enter and the arrow keys move along a column, and Esc puts back what a cell held. */
  onKey(event) {
    const { target, key } = event;
    if (key === "Escape" && target.type === "text") target.value = target.defaultValue;
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[key];
    const pressesButton = key === "Enter" && target.matches("button");
    if (!step || event.isComposing || pressesButton) return;
    event.preventDefault();
    const row = target.closest("tr").sectionRowIndex;
    const column = target.closest("td").cellIndex;
    target.blur(); // First, since what was typed may add the row below.
    const next = this.body.children[row + step]?.children[column].firstChild;
    (next ?? target).focus();
  }
}
