// What typing in the table does to the drawing.

import { addState, freePlace } from "./drawing.js";
import { distinctNames, namesIn } from "./names.js";

const DIGITS = "0123456789";
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** Let `symbol` lead from `source` to the states named in `text`, and no others. A new name adds a state. */
export function setMoves(drawing, labels, source, symbol, text) {
  const known = distinctNames(drawing.states);
  labels.replaceSymbol(drawing, symbol, [], (arrow) => arrow.source === source);
  for (const name of namesIn(text, known, labels.spellings)) {
    const target = known.includes(name) ? known.indexOf(name) : addState(drawing, freePlace(drawing), name);
    labels.addMove(drawing, source, symbol, target);
  }
}

/** Put a copy of the column of `symbol` in its place for each of `replacements`. With none, it is removed. */
export function replaceColumn(drawing, labels, symbol, replacements) {
  drawing.alphabet = drawing.alphabet.flatMap((each) => (each === symbol ? replacements : [each]));
  labels.replaceSymbol(drawing, symbol, replacements);
}

/** Why the column of `symbol` cannot have a heading with this reading, or "" if it can. */
export function headingRefusal(symbol, reading, columns) {
  const taken = reading.symbols.find((each) => each !== symbol && columns.includes(each));
  if (taken !== undefined) return `The heading is still ${symbol}, because ${taken} has a column already.`;
  if (reading.symbols.length > 0) return "";
  return `The heading is still ${symbol}. ${reading.remark ?? "A column needs a symbol. To remove it, press its ×."}`;
}

/** A symbol for a new column, of the same kind as the first. */
export function freeSymbol(columns) {
  const usual = /^[a-z]/.test(columns[0] ?? "") ? LETTERS + DIGITS : DIGITS + LETTERS;
  const unused = [...usual].find((symbol) => !columns.includes(symbol));
  if (unused) return unused;
  let number = columns.length;
  while (columns.includes(`s${number}`)) number++;
  return `s${number}`;
}
