// The three portraits: the target, what the learner is shown, and what it believes.
import { html } from "../common/elements.js";
import { paint, stringUnder } from "./canvas.js";
import { signed, verdict } from "./strings.js";

const FAINTEST = 0.3; // A score near 0 is pale, but still shows its side.

class Portrait {
  constructor(name, owner, pick) {
    this.lengths = html("div", { class: "lengths", title: "The lengths of the strings in each row" });
    this.canvas = html("canvas", {
      role: "img",
      "aria-label": name,
      pointermove: (event) => owner.point(event),
      pointerleave: () => owner.point(null),
      click: (event) => pick(stringUnder(event, owner.rows)),
    });
    this.element = html("div", { class: "portrait" }, this.lengths, this.canvas);
    new ResizeObserver(() => owner.repaint()).observe(this.canvas);
  }

  label(rows) {
    const labels = rows.map(({ label, isComplete }) => html("span", {}, isComplete ? label : `~${label}`));
    this.lengths.replaceChildren(...labels);
  }
}

export class Portraits {
  constructor(pick) {
    this.ofTarget = new Portrait("The target's portrait", this, pick);
    this.ofSample = new Portrait("What the learner is shown", this, pick);
    this.ofBelief = new Portrait("What the learner believes", this, pick);
    this.title = html("p", { class: "title" });
    this.diagram = html("div", { class: "diagram", tabindex: 0, title: "Click to enlarge" });
    this.shown = html("p", { class: "note" });
    this.accuracy = html("b", { class: "accuracy" });
    this.baseline = html("span", { class: "note" });
    this.tip = html("div", { class: "tip", hidden: "" });
    const legend = html("p", { class: "note" }, "Every short string: ", verdict(true), " or ", verdict(false));
    this.legend = legend.firstChild;
    this.language = html(
      "section",
      { class: "language" },
      html("div", { class: "target" }, html("h3", { "data-step": 1 }, "Labelled strings"), this.title, this.diagram, legend, this.ofTarget.element),
      html("div", { class: "sample" }, this.shown, this.ofSample.element),
      this.tip,
    );
    this.belief = html(
      "section",
      { class: "belief" },
      html("h3", { "data-step": 3 }, "What the vote believes"),
      html("p", { class: "score" }, this.accuracy, this.baseline),
      this.ofBelief.element,
      html("p", { class: "note" }, "Dots are mistakes. Click a string to try it."),
    );
  }

  update(data, strings) {
    this.strings = strings;
    this.rows = data.strings.rows;
    if (this.experiment === data.experiment) return;
    this.experiment = data.experiment;
    const { shownAt, shownLabel, truth } = data.strings;
    this.hasWrongLabels = shownAt.some((place, index) => place >= 0 && shownLabel[index] !== truth[index]);
    for (const portrait of [this.ofTarget, this.ofSample, this.ofBelief]) portrait.label(this.rows);
    this.title.textContent = this.title.title = data.target.title;
    this.diagram.innerHTML = data.target.svg ?? ""; // Markup that figures/diagrams.py wrote.
    this.diagram.hidden = !data.target.svg;
    this.legend.textContent = data.target.svg ? "The target's strings: " : "The file's strings: ";
    this.belief.firstChild.textContent = data.learner.votesOf ? "What the vote believes" : "What it believes";
  }

  draw(frame, tried) {
    this.frame = frame;
    this.tried = tried;
    const count = html("b", {}, `${frame.shown.toLocaleString("en")} strings`);
    this.shown.replaceChildren("What the learner is shown: ", count, this.hasWrongLabels ? ". Dots are wrong labels." : "");
    this.accuracy.textContent = frame.accuracy;
    const unseen = frame.unseen ? `, ${frame.unseen} of those it never saw` : "";
    this.baseline.textContent = `of test strings right${unseen}`;
    this.repaint();
  }

  repaint() {
    if (!this.frame) return;
    const { strings, frame, rows } = this;
    const { truth, shownLabel } = strings.portrait;
    const isIn = (index) => truth[index] === "1";
    const marked = this.tried === strings.count ? strings.portrait.texts.indexOf(strings.tried.text) : this.tried;
    paint(this.ofTarget.canvas, rows, (index) => ({ isIn: isIn(index) }), marked);

    const shown = (index) => ({ isIn: shownLabel[index] === "1", isMistake: shownLabel[index] !== truth[index] });
    paint(this.ofSample.canvas, rows, (index) => (strings.isShown(index, frame) ? shown(index) : null), marked);

    const believed = (score, index) => ({
      isIn: score > 0,
      strength: FAINTEST + (1 - FAINTEST) * Math.min(Math.abs(score), 1),
      isMistake: score > 0 !== isIn(index),
    });
    paint(this.ofBelief.canvas, rows, (index) => believed(frame.scores[index], index), marked);
  }

  point(event) {
    this.tip.hidden = !event || event.pointerType === "touch";
    if (this.tip.hidden) return;
    const index = stringUnder(event, this.rows);
    const { text, truth } = this.strings.at(index);
    const score = this.frame.scores[index];
    this.tip.replaceChildren(
      html("div", {}, html("code", {}, text), " is ", verdict(truth)),
      html("div", {}, `Score ${signed(score, 2)}: ${score > 0 === truth ? "right" : "a mistake"}`),
      html("div", { class: "note" }, this.strings.isShown(index, this.frame) ? "A training string" : "Never shown"),
    );

    const box = this.language.closest(".player").getBoundingClientRect();
    const left = Math.min(event.clientX + 14, box.right - this.tip.offsetWidth);
    this.tip.style.translate = `${left - box.left}px ${event.clientY - box.top + 16}px`;
  }
}
