// The strings that the player knows, by number: those of the portrait, and after them the one that was typed.

const NEVER_SHOWN = -1;

export class Strings {
  constructor(data) {
    this.portrait = data.strings;
    this.tried = data.tried;
    this.count = data.strings.texts.length;
    this.triedIndex = data.tried ? this.count : null;
  }

  /** One string: its text, its symbols' codes, whether it is in the language, and when the learner is shown it. */
  at(index) {
    if (index === this.count) return this.tried;
    const { texts, codes, truth, shownAt, scales } = this.portrait;
    return {
      text: texts[index],
      codes: codes[index],
      truth: truth[index] === "1",
      shownAt: shownAt[index],
      scale: scales?.[index] ?? 1,
    };
  }

  /** Whether the learner has been shown this string by this frame. */
  isShown(index, frame) {
    const { shownAt } = index === this.count ? this.tried : { shownAt: this.portrait.shownAt[index] };
    return shownAt !== NEVER_SHOWN && shownAt < frame.shown;
  }

  accepts(automaton, index) {
    if (index < this.count) return automaton.answers[index] === "1";
    return automaton.accepting[pathThrough(automaton, this.tried.codes).at(-1)] === "1";
  }
}

/** The states that a string passes through, the start included. */
export function pathThrough(automaton, codes) {
  const path = [0];
  for (const code of codes) path.push(automaton.next[path.at(-1)][code]);
  return path;
}

/** A number with its sign, and a real minus. */
export function signed(number, decimals) {
  const digits = Math.abs(number).toFixed(decimals);
  if (Number(digits) === 0) return digits;
  return (number > 0 ? "+" : "−") + digits;
}

/** Accepted or rejected, in the colour and shape that mean it everywhere. */
export function verdict(isIn) {
  const span = document.createElement("span");
  span.className = isIn ? "in" : "out";
  span.textContent = isIn ? "● in" : "✕ out";
  return span;
}
