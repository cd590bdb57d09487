// What the labels of one drawing mean, and the changes that depend on that. A move is one symbol of one arrow.
//
// Only Python knows how labels may be spelt. It sends a reading of each one: its `symbols`, and a `remark` if
// something is wrong with it. Until a new label's reading arrives, commas part its symbols.

import { findArrow } from "./drawing.js";

export const EMPTY_MOVE = "ε"; // As Python writes it in a reading.

const USUAL_ALPHABETS = [
  ["0", "1"],
  ["a", "b"],
];

/** The parts of a label between its commas. A comma after a backslash belongs to its part. */
function partsOf(label) {
  const parts = label.match(/(?:\\.|[^,])+/g) ?? [];
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

export class Labels {
  readings = new Map();
  spellings = { emptyMove: [], anySymbol: [], noState: [], betweenStates: [] }; // From Python's table.
  fixedAlphabet = null; // The symbols, if the page decides them and the drawing does not.

  /** Take in what Python's `data` says of labels. */
  learn({ readings, spellings, fixedAlphabet }) {
    for (const [label, reading] of readings) this.readings.set(label, reading);
    this.spellings = spellings;
    this.fixedAlphabet = fixedAlphabet;
  }

  readingOf(label) {
    return this.readings.get(label) ?? { symbols: partsOf(label) };
  }

  symbolsOf(label) {
    return this.readingOf(label).symbols;
  }

  /** The set of symbols that some of `arrows` read. */
  symbolsOn(arrows) {
    return new Set(arrows.flatMap((arrow) => this.symbolsOf(arrow.label)));
  }

  /** The declared symbols in their order, and then the others that arrows read. */
  alphabetOf(drawing) {
    const used = [...this.symbolsOn(drawing.arrows)].sort();
    return [...new Set([...(this.fixedAlphabet ?? []), ...drawing.alphabet, ...used])];
  }

  /** The different remarks on the drawing's labels. */
  remarksOn(drawing) {
    const remarks = drawing.arrows.map((arrow) => this.readingOf(arrow.label).remark);
    return [...new Set(remarks)].filter((remark) => remark !== undefined);
  }

  /** Whether a label stands for every symbol, as Σ does. */
  readsAnySymbol(label) {
    return partsOf(label).some((part) => this.spellings.anySymbol.includes(part));
  }

  /** A label as it was typed, less a comma left at its end, and with ε for an empty move however that was spelt. */
  tidy(typed) {
    const label = typed.replace(/(?<=[^\\]),$/, "");
    const isEmptyMove = (part) => this.spellings.emptyMove.includes(part.trim());
    return label.replace(/(?:\\.|[^,])+/g, (part) => (isEmptyMove(part) ? EMPTY_MOVE : part));
  }

  /** The likeliest label for a new arrow: the first symbol that its source does not read yet. */
  missingSymbol(drawing, source) {
    const alphabet = this.alphabetOf(drawing).filter((symbol) => symbol !== EMPTY_MOVE);
    const usual = USUAL_ALPHABETS.find((pair) => alphabet.every((symbol) => pair.includes(symbol)));
    const read = this.symbolsOn(drawing.arrows.filter((arrow) => arrow.source === source));
    return (this.fixedAlphabet ?? usual ?? alphabet).find((symbol) => !read.has(symbol)) ?? "";
  }

  /** Let `symbol` lead from `source` to `target`, on the arrow that joins them if there is one. */
  addMove(drawing, source, symbol, target) {
    const arrow = drawing.arrows[findArrow(drawing, source, target)];
    if (!arrow) drawing.arrows.push({ source, target, label: symbol });
    else if (arrow.label === "") arrow.label = symbol;
    else if (symbol !== "" && !this.symbolsOf(arrow.label).includes(symbol)) arrow.label += `,${symbol}`;
  }

  /** Put the list `replacements` in place of `symbol`, on the arrows that `applies` to. One left with none goes. */
  replaceSymbol(drawing, symbol, replacements, applies = () => true) {
    const emptied = new Set();
    for (const arrow of drawing.arrows.filter(applies)) {
      const before = this.symbolsOf(arrow.label);
      if (!before.includes(symbol)) continue;
      const after = new Set(before.flatMap((each) => (each === symbol ? replacements : [each])));
      arrow.label = [...after].join(",");
      if (after.size === 0) emptied.add(arrow);
    }
    drawing.arrows = drawing.arrows.filter((arrow) => !emptied.has(arrow));
  }
}
