// The drawing, its history, and keeping it equal to Python's copy. pages/ui/widgets/editor.py is the other half.
//
// Every edit goes to Python whole, with a random stamp that comes back as its receipt. Python numbers the drawings
// that come from anywhere else with a revision. We adopt Python's copy only when its revision is new and our last
// stamp has come back, so a slow server never takes an edit away.

import { isConnected, onConnectionChange } from "../common/connection.js";
import { blankDrawing, sameDrawing } from "./drawing.js";
import { Labels } from "./labels.js";

const MOST_UNDONE = 100;

export class Store {
  labels = new Labels();

  editable = blankDrawing();
  isOwnWork = false; // Whether `editable` is this person's, and so worth a place in the history when it is replaced.
  lockedDrawing = null; // One that is only shown. It never enters the history.
  past = [];
  future = [];
  refusal = ""; // Why the last change was not made.

  revision = null; // The last that Python sent.
  isOutdated = false; // Whether that revision is still to be adopted.
  awaited = null; // The last message, until its stamp comes back.
  questions = []; // Texts that Python is to read, each with the function that takes the answer.
  post = () => {};

  /**
   * `changed` is called after every change. Its argument has `replaced` if the whole drawing gave way to another,
   * and `unrelated` if that one may lie elsewhere on the plane.
   */
  constructor(changed) {
    this.changed = changed;
    onConnectionChange(() => {
      if (isConnected()) this.sendAgain();
      this.changed({});
    });
  }

  /** The drawing on show. */
  get drawing() {
    return this.lockedDrawing ?? this.editable;
  }

  get locked() {
    return this.lockedDrawing !== null;
  }

  /** Whether an edit is waiting for the connection to come back. */
  get isStranded() {
    return this.awaited !== null && !isConnected();
  }

  // Talking to Python

  /** Take in Python's `data`. `post` is the function that sends it a message. */
  receive(data, post, isNewlyPlaced) {
    const isRevised = data.revision !== this.revision;
    this.post = post;
    this.revision = data.revision;
    this.isOutdated ||= isRevised;
    this.labels.learn(data);
    if (data.stamp === this.awaited?.stamp) this.awaited = null;

    if (this.awaited) {
      // A switch of page or a restart of the server may have dropped it.
      if (isNewlyPlaced || isRevised) this.sendAgain();
      this.changed({});
    } else if (this.isOutdated) {
      this.adopt(data);
    } else {
      this.changed({});
    }
    if (!this.awaited) this.answerQuestions();
  }

  adopt({ drawing, locked, borrowed }) {
    this.isOutdated = false;
    this.refusal = "";
    this.lockedDrawing = locked ? drawing : null;
    if (!locked) {
      if (this.isOwnWork) this.record(drawing);
      this.editable = drawing;
      this.isOwnWork = !borrowed;
    }
    this.changed({ replaced: true, unrelated: true });
  }

  /** Send the drawing. It counts as `edited` until Python has confirmed that, whatever else is sent meanwhile. */
  send({ edited = this.awaited?.edited ?? false, arrange = false } = {}) {
    this.awaited = { stamp: Math.random().toString(36).slice(2), edited, arrange };
    const asked = this.questions.map((question) => question.text);
    this.post({ ...this.awaited, drawing: this.editable, asked });
  }

  sendAgain() {
    if (this.awaited) this.send(this.awaited);
  }

  /** Ask Python what `text` means as a label. The promise gives a reading, as described in labels.js. */
  read(text) {
    return new Promise((answer) => {
      this.questions.push({ text, answer });
      this.send();
      this.changed({});
    });
  }

  answerQuestions() {
    for (const { text, answer } of this.questions.splice(0)) answer(this.labels.readingOf(text));
  }

  // Editing

  /** Make `drawing` the next step of the history, or with `amend`, part of the last. False if nothing differs. */
  record(drawing, amend = false) {
    if (sameDrawing(drawing, this.editable)) return false;
    if (!amend) this.past = [...this.past, this.editable].slice(-MOST_UNDONE);
    this.future = [];
    this.editable = drawing;
    return true;
  }

  /** Apply the function `change` to a copy of the drawing, so that those in the history stay as they were. */
  edit(change, amend = false) {
    if (!this.locked) {
      const copy = structuredClone(this.editable);
      change(copy);
      if (this.record(copy, amend)) this.sendOwnWork();
    }
    this.changed({});
  }

  sendOwnWork({ arrange = false } = {}) {
    this.isOwnWork = true;
    this.refusal = "";
    this.send({ edited: true, arrange });
  }

  /** Say why a change was not made. The sentence stays until the next one is. */
  refuse(sentence) {
    this.refusal = sentence;
    this.changed({});
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (this.locked || from.length === 0) return;
    to.push(this.editable);
    this.editable = from.pop();
    this.sendOwnWork();
    this.changed({ replaced: true });
  }

  clear() {
    this.edit((drawing) => Object.assign(drawing, blankDrawing()));
    this.changed({ replaced: true, unrelated: true });
  }

  /** Have Python lay the states out. */
  arrange() {
    this.sendOwnWork({ arrange: true });
  }
}
