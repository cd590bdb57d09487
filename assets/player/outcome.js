// What L* reads from the classifier, why that is so, and what would help.
import { html } from "../common/elements.js";

export class Outcome {
  constructor(cure) {
    this.cure = cure;
    this.diagram = html("div", { class: "diagram", tabindex: 0, title: "Click to enlarge" });
    this.sentence = html("p", { class: "sentence" });
    const about = "L* is Angluin's algorithm. It asks the classifier about strings until it can draw an automaton that answers alike.";
    this.reading = html(
      "section",
      { class: "reading" },
      html("h3", { "data-step": 4, title: about }, "Recovered DFA ", html("small", {}, "by L*")),
      this.diagram,
      this.sentence,
    );
    this.why = html("p", { class: "why" });
    this.cures = html("div", { class: "cures" });
    this.advice = html("section", { class: "advice" }, this.why, this.cures);
  }

  /** There is a `reading` only of the places where the timeline has rested. */
  draw(reading, isMoving, hasServer) {
    if (!reading) {
      this.drawn = null;
      this.reading.dataset.verdict = "waiting";
      this.sentence.textContent = !hasServer
        ? "L* reads the classifier at the mark and at the end."
        : isMoving
          ? "L* will question the classifier when it comes to rest."
          : "L* is questioning the classifier…";
      for (const part of [this.diagram, this.why, this.cures]) part.replaceChildren();
      return;
    }
    const drawing = JSON.stringify(reading);
    if (drawing === this.drawn) return;
    this.drawn = drawing;
    this.reading.dataset.verdict = { true: "target", false: "other", null: "unknown" }[reading.isTarget];
    this.diagram.innerHTML = reading.svg; // Markup that figures/diagrams.py wrote.
    this.sentence.textContent = reading.sentence;
    this.why.textContent = reading.why;
    const buttons = (reading.cures ?? []).map(({ label, result }, number) =>
      html("button", { title: "This was tried, and it helped.", click: () => this.cure(number) }, `${label} → `, html("b", {}, result)),
    );
    this.cures.replaceChildren(...buttons);
  }
}
