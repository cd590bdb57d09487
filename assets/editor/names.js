// How the cells of the table name states.

/** A name for each state by which a cell can refer to it, though the drawing's own may be blank or repeated. */
export function distinctNames(states) {
  const names = new Set();
  for (const [index, state] of states.entries()) {
    let name = state.name.trim() || `#${index}`;
    while (names.has(name)) name += `#${index}`;
    names.add(name);
  }
  return [...names];
}

/**
 * The different names in a cell's text. `spellings` is Python's: what parts names, and what stands for no state.
 * A `known` name may hold such signs itself, as {q0,q1} does, so the longest known name that fits is tried first.
 */
export function namesIn(text, known, spellings) {
  const isSeparator = (character) => character.trim() === "" || spellings.betweenStates.includes(character);
  const endsAt = (place) => place === text.length || isSeparator(text[place]);
  const longestFirst = [...known].sort((a, b) => b.length - a.length);
  const names = new Set();
  let place = 0;
  while (place < text.length) {
    const fitting = longestFirst.find((name) => text.startsWith(name, place) && endsAt(place + name.length));
    if (fitting) {
      names.add(fitting);
      place += fitting.length;
      continue;
    }
    let end = place;
    while (!endsAt(end)) end++;
    const word = text.slice(place, end);
    if (word !== "" && !spellings.noState.includes(word)) names.add(word);
    place = end + 1;
  }
  return [...names];
}
