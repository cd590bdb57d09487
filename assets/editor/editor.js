// One editor: a drawing and its history, seen as a canvas or as a table, with a bar of tools above and remarks below.

import { button, group, html } from "../common/elements.js";
import { Canvas } from "./canvas.js";
import { historyCommand } from "./keys.js";
import { Store } from "./store.js";
import { Table } from "./table.js";

const MOST_REMARKS = 3;

export class Editor {
  store = new Store((news) => this.update(news));
  views = { draw: new Canvas(this.store), table: new Table(this.store) };
  view = null;
  status = html("span", { class: "status", role: "status" });
  remarks = html("div", { class: "remarks", role: "status" });
  element = html("div", { class: "editor", tabindex: -1, keydown: (event) => this.onKey(event) });

  constructor() {
    this.undoButton = this.command("Undo", "Take back the last change (Ctrl+Z).", () => this.store.undo());
    this.redoButton = this.command("Redo", "Make that change again (Ctrl+Y).", () => this.store.redo());
    this.clearButton = this.command("Clear", "Start from nothing. Undo brings it back.", () => this.store.clear());
  }

  /** A button that hands the focus to the editor, since one that disables itself would leave the keys nowhere. */
  command(text, title, action) {
    return button(text, title, () => {
      this.focus();
      action();
    });
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** Show the view called "draw" or "table". */
  show(name) {
    if (this.view === this.views[name]) return;
    this.view = this.views[name];
    const history = group(this.undoButton, this.redoButton, this.clearButton);
    const tools = html("div", { class: "tools" }, history, ...this.view.tools);
    const work = html("div", { class: "work" }, this.view.element, this.status);
    this.element.replaceChildren(tools, work, this.remarks, this.view.hint);
    this.update({ replaced: true });
  }

  update(news) {
    const { store } = this;
    this.undoButton.disabled = store.locked || store.past.length === 0;
    this.redoButton.disabled = store.locked || store.future.length === 0;
    this.clearButton.disabled = store.locked;
    this.element.classList.toggle("locked", store.locked);
    this.showStatus();
    this.showRemarks();
    this.view?.update(news);
  }

  showStatus() {
    const { awaited, isStranded } = this.store;
    this.element.dataset.saved = awaited === null;
    this.status.classList.toggle("stranded", isStranded);
    if (isStranded) this.status.textContent = "Not sent yet: there is no connection. It is sent once that is back.";
    else this.status.textContent = awaited ? "Sending…" : "";
  }

  /** Say why the last change was refused, and what is wrong with any labels. */
  showRemarks() {
    const { drawing, labels, refusal, locked } = this.store;
    const onLabels = locked ? [] : labels.remarksOn(drawing).slice(0, MOST_REMARKS);
    const sentences = refusal ? [refusal, ...onLabels] : onLabels;
    this.remarks.replaceChildren(...sentences.map((sentence) => html("p", {}, sentence)));
  }

  /** Carry out "undo" or "redo". */
  travel(command) {
    if (command === "undo") this.store.undo();
    else this.store.redo();
  }

  onKey(event) {
    event.stopPropagation(); // Streamlit has shortcuts on plain letters.
    const command = historyCommand(event);
    if (!command) return;
    event.preventDefault();
    // Leaving a half-typed cell keeps its text, which is then what the undo takes back.
    if (event.target.type === "text" && !event.target.hidden) {
      event.target.blur();
      event.target.focus();
    }
    this.travel(command);
    if (!this.element.matches(":focus-within")) this.focus();
  }
}
