// One string walks through one automaton, symbol by symbol, in a window over the page.
import { button, html } from "../common/elements.js";
import { pathThrough } from "./strings.js";

const MILLISECONDS_PER_SYMBOL = 800;
const LONGEST_WALK = 12_000; // Milliseconds. A long string walks faster.
const SYMBOLS_IN_SIGHT = 30;

/** `amount` is what the automaton's answer adds to the string's score. */
export function walk(parent, automaton, string, alphabet, amount) {
  const codes = string.codes ?? [];
  const path = pathThrough(automaton, codes);
  const tape = html("p", { class: "tape" });
  const picture = html("div", { class: "picture" });
  picture.innerHTML = automaton.svg; // Markup that figures/diagrams.py wrote.
  const sentence = html("p", { class: "says", "aria-live": "polite" });
  let read = 0;

  function describe() {
    if (!string.codes) return "This string is too long to walk through here.";
    const here = `q${path[read]}`;
    const move = read === 0 ? "It starts in q0." : `In q${path[read - 1]} it reads ${alphabet[codes[read - 1]]}, and goes to ${here}.`;
    if (read < codes.length) return move;
    const answer = automaton.accepting[path[read]] === "1" ? "a double circle, so it accepts" : "a single circle, so it rejects";
    return `${move} The string has ended, and ${here} is ${answer}. That adds ${amount} to the score.`;
  }

  function show(count) {
    read = Math.min(Math.max(count, 0), codes.length);
    const first = Math.max(0, Math.min(read - SYMBOLS_IN_SIGHT / 2, codes.length - SYMBOLS_IN_SIGHT));
    const symbols = codes.slice(first, first + SYMBOLS_IN_SIGHT).map((code, offset) => {
      const place = first + offset + 1;
      return html("code", { class: place === read ? "now" : place < read ? "read" : "" }, alphabet[code]);
    });
    const isCut = first + SYMBOLS_IN_SIGHT < codes.length;
    tape.replaceChildren(first ? "…" : "", ...(codes.length ? symbols : [html("code", {}, string.text)]), isCut ? "…" : "");
    for (const lit of picture.querySelectorAll(".lit")) lit.classList.remove("lit");
    picture.querySelector(`[data-state="${path[read]}"]`)?.classList.add("lit");
    picture.querySelector(`[data-ends="${path[read - 1]} ${path[read]}"]`)?.classList.add("lit");
    sentence.textContent = describe();
  }

  const timer = setInterval(() => show(read + 1), Math.min(MILLISECONDS_PER_SYMBOL, LONGEST_WALK / codes.length));
  function step(by) {
    clearInterval(timer);
    show(read + by);
  }
  function close() {
    clearInterval(timer);
    dialog.remove();
  }
  const dialog = html(
    "dialog",
    { class: "walk", close, keydown: ({ key }) => key.startsWith("Arrow") && step(key === "ArrowLeft" ? -1 : 1) },
    tape,
    picture,
    sentence,
    html(
      "div",
      { class: "buttons" },
      button("Back", "One symbol back", () => step(-1)),
      button("Next", "One symbol on", () => step(1)),
      button("Close", "Back to the vote", () => dialog.close()),
    ),
  );
  parent.append(dialog);
  dialog.showModal();
  show(0);
}
