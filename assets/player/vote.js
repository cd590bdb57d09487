// The vote, worked out: a few strings against the heaviest automata. Each column adds up to its string's score.
import { html, textBox } from "../common/elements.js";
import { paint } from "./canvas.js";
import { signed, verdict } from "./strings.js";
import { walk } from "./walk.js";

const ROWS = 3;
const ABOUT_MATCH = "How often it alone answers a test string rightly, with both classes counting equally. A coin gets 50%.";

/** Enough decimals for the heaviest weight to have two digits, and for the others to have one. */
function decimalsFor(voters) {
  const needed = voters.map((voter, rank) => (rank ? 0 : 1) - Math.floor(Math.log10(Math.abs(voter.ifAccepts))));
  return Math.min(Math.max(2, ...needed), 4);
}

/** One of the heaviest automata. Its row is kept from frame to frame, so that only what changed is drawn again. */
class VoterRow {
  constructor(owner) {
    this.diagram = html("div", { class: "diagram", tabindex: 0, title: "Click to enlarge" });
    this.canvas = html("canvas", { role: "img", "aria-label": "This automaton's portrait" });
    this.facts = html("div", { class: "facts" });
    this.cells = html("div", { class: "cells" });
    const about = html("div", { class: "about-voter" }, this.facts, this.canvas);
    this.element = html("div", { class: "line voter" }, html("div", { class: "name" }, this.diagram, about), this.cells);
    this.repaint = () => {
      const answers = this.automaton?.answers;
      if (answers) paint(this.canvas, owner.data.strings.rows, (index) => ({ isIn: answers[index] === "1" }));
    };
    new ResizeObserver(this.repaint).observe(this.canvas);
  }

  draw(voter, automaton, decimals, cells) {
    this.element.classList.toggle("absent", !voter);
    this.cells.replaceChildren(...cells);
    if (!voter) return;
    const isNew = automaton.svg !== this.automaton?.svg || automaton.answers !== this.automaton.answers;
    this.automaton = automaton;
    if (isNew) {
      this.diagram.innerHTML = automaton.svg; // Markup that figures/diagrams.py wrote.
      this.repaint();
    }
    const weight = signed(voter.ifAccepts, decimals).replace("+", "");
    let remark = html("span", { class: "note", title: ABOUT_MATCH }, `match ${automaton.match}`);
    if (voter.looksFor !== null) remark = html("span", { class: "note" }, "has ", html("code", {}, voter.looksFor));
    else if (automaton.relation) remark = html("span", { class: "badge" }, automaton.relation);
    this.facts.replaceChildren(html("span", {}, "weight ", html("b", {}, weight)), remark);
  }
}

export class Vote {
  constructor(type) {
    this.heading = html("h3", { "data-step": 2 });
    this.explanation = html("p", { class: "note" });
    this.box = textBox({ placeholder: "Try a string", "aria-label": "A string to try", change: () => type(this.box.value) });
    this.refusal = html("p", { class: "refusal", role: "alert" });
    this.strings = html("div", { class: "cells" });
    this.voters = Array.from({ length: ROWS }, () => new VoterRow(this));
    this.sums = html("div", { class: "sums" });
    this.element = html(
      "section",
      { class: "vote" },
      html("div", { class: "top" }, this.heading, this.box),
      this.refusal,
      html("div", { class: "line strings" }, this.explanation, this.strings),
      ...this.voters.map((row) => row.element),
      this.sums,
    );
  }

  update(data, strings, hasServer) {
    if (data.typed !== this.data?.typed) this.box.value = data.typed;
    this.data = data;
    this.known = strings;
    this.box.hidden = !hasServer;
    this.strings.classList.toggle("of-words", data.strings.alphabet.some((symbol) => symbol.length > 1));
    this.refusal.textContent = data.refusal;
    this.explanation.textContent = {
      automata: "Each adds its weight if it accepts ✓ the string, and takes it away if it rejects ✗. Click a tick or a cross.",
      subsequences: "Each subsequence that the string has ✓ adds its weight, scaled down for a long string if normalised.",
    }[data.learner.votesOf] ?? data.learner.about;
  }

  draw(frame, tried, isBred) {
    const { data, known } = this;
    const columns = [...data.strings.examples, ...(tried === null ? [] : [tried])];
    const decimals = decimalsFor(frame.voters);
    const rounded = (number) => Number(number.toFixed(decimals));
    this.element.style.setProperty("--columns", columns.length);
    const name = isBred ? "Bred automata" : data.learner.name;
    this.heading.replaceChildren(name, " ", html("small", {}, frame.voters.length ? "the heaviest, and their vote" : ""));

    this.strings.replaceChildren(
      ...columns.map((index, column) => {
        const { text } = known.at(index);
        const kind = known.isShown(index, frame) ? "shown" : "new";
        const isOwn = column >= data.strings.examples.length;
        return html("div", { class: isOwn ? "own" : "", title: text }, html("span", { class: "note" }, kind), html("code", {}, text));
      }),
    );

    // What is left of each score once the rows have had their say. It is rounded as they are, so the digits add up.
    const rest = columns.map((index) => rounded(frame.scores[index]));
    this.voters.forEach((row, rank) => {
      const voter = frame.voters[rank];
      const automaton = voter && data.automata[voter.automaton];
      const cells = (voter ? columns : []).map((index, column) => {
        const string = known.at(index);
        const accepts = known.accepts(automaton, index);
        const amount = rounded((accepts ? voter.ifAccepts : voter.ifRejects) * string.scale);
        rest[column] -= amount;
        const click = () => walk(this.element, automaton, string, data.strings.alphabet, signed(amount, decimals));
        const mark = html("b", { class: accepts ? "in" : "out" }, accepts ? "✓" : "✗");
        const title = "Walk this string through this automaton";
        return html("button", { title, click }, mark, html("span", { class: "amount" }, signed(amount, decimals)));
      });
      row.draw(voter, automaton, decimals, cells);
    });

    const line = (kind, label, cells) =>
      html("div", { class: `line ${kind}` }, html("span", {}, label), html("div", { class: "cells" }, ...cells));
    const amounts = (numbers) => numbers.map((number) => html("span", { class: "amount" }, signed(number, decimals)));
    const answers = columns.map((index) => {
      const { truth } = known.at(index);
      const says = frame.scores[index] > 0;
      const isWrong = truth !== null && truth !== says;
      const judgement = truth === null ? "" : isWrong ? "wrong" : "right";
      return html("span", { class: isWrong ? "wrong" : "" }, verdict(says), html("span", { class: "note" }, judgement));
    });
    this.sums.replaceChildren(
      ...(data.learner.votesOf ? [line("others", frame.others, amounts(rest))] : []),
      line("total", "Score", amounts(columns.map((index) => frame.scores[index]))),
      line("answers", "Above 0 means “in the language”", answers),
    );
  }
}
