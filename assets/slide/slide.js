// One slide: a title, some words, perhaps a question, and a figure. It shrinks its type until everything fits.
import { html } from "../common/elements.js";
import { elementOf, markup } from "./blocks.js";

const LARGEST = 1.35; // How much text is enlarged, at most and at least.
const SMALLEST = 0.5;
const SHRINK = 0.94;

/** Make the `--fit` of a box as large as it can be without anything in it overflowing. */
function fit(box, largest) {
  const overflows = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
  for (let size = largest; size > SMALLEST; size *= SHRINK) {
    box.style.setProperty("--fit", size);
    if (![box, ...box.querySelectorAll(".column, .sheet")].some(overflows)) return;
  }
}

export class Slide {
  /** `guess(number)` answers the question. With `turn(forward)`, the slide has buttons to leave it. */
  constructor({ guess, turn }) {
    this.guess = guess;
    this.title = html("h2");
    this.words = html("div", { class: "words" });
    this.figure = html("div", { class: "figure" });
    this.settings = html("p", { class: "settings" });
    const buttons = () => [
      html("button", { class: "previous", title: "Page Up", click: () => turn(false) }, "Previous scene"),
      html("button", { class: "next", title: "Page Down", click: () => turn(true) }, "Next scene"),
    ];
    const navigation = (place) => (turn ? [html("nav", { class: place }, ...buttons())] : []);
    this.element = html(
      "article",
      { class: "slide" },
      html("header", {}, this.title, ...navigation("above")),
      html("div", { class: "body" }, this.words, this.figure),
      this.settings,
      ...navigation("below"),
    );
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  /** `scene` has the words of figures/lesson/slides.py, a `picture`, and a `verdict` once it has been answered. */
  show(scene) {
    this.element.dataset.scene = scene.name;
    this.element.classList.toggle("hands-on", Boolean(scene.isHandsOn));
    this.title.replaceChildren(scene.title, " ", html("small", {}, scene.count > 1 ? `${scene.number} of ${scene.count}` : ""));
    for (const button of this.element.querySelectorAll(".previous")) button.disabled = scene.number === 1;
    for (const button of this.element.querySelectorAll(".next")) button.disabled = scene.number === scene.count;

    const blocks = scene.picture?.blocks ?? [];
    const needsWidth = blocks.some(({ kind }) => kind === "player" || kind === "row");
    this.element.dataset.layout = blocks.length === 0 ? "words" : needsWidth || !(scene.text || scene.question) ? "wide" : "beside";
    this.words.replaceChildren(...this.wordsOf(scene));
    this.settings.textContent = this.settings.title = scene.picture?.settings ?? "";

    // A figure that has not changed is left as it is, so that a timeline keeps its place.
    const drawing = JSON.stringify([scene.name, blocks]);
    if (drawing !== this.drawn) {
      this.drawn = drawing;
      this.figure.replaceChildren(...blocks.map((block) => elementOf(block, scene.picture.settings)));
    }
    this.fit();
  }

  wordsOf({ text, question, choices, verdict }) {
    if (verdict) {
      const again = html("button", { class: "again", title: "Hide the answer", click: () => this.guess("") }, "Ask again");
      const asked = markup("question", question);
      asked.append(" ", again);
      return [asked, markup(`verdict-of-scene ${verdict.kind}`, verdict.html)];
    }
    if (!question) return [markup("prose", text)];
    const buttons = choices.map((choice, index) => {
      const button = html("button", { click: () => this.guess(String(index + 1)) });
      button.innerHTML = choice; // Markup that figures/lesson/prose.py wrote.
      return button;
    });
    if (choices.length === 0) buttons.push(html("button", { click: () => this.guess("0") }, "Show the answer"));
    return [markup("prose", text), markup("question", question), html("div", { class: "choices" }, ...buttons)];
  }

  fit() {
    fit(this.words, this.element.dataset.layout === "words" && !this.element.matches(".hands-on") ? LARGEST : 1);
    fit(this.figure, this.element.clientWidth > 1000 ? LARGEST : 1);
  }
}
