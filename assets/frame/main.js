// What every page needs in the browser. Streamlit may call this again, so it sets things up only once.
import { enlargeDiagramsOnClick } from "./zoom.js";

// Streamlit records a change of page without the settings, and then again with them, so Back would take two presses.
// An address with no settings is therefore replaced, and not kept.
function keepOneHistoryEntryForEachView() {
  const pushState = history.pushState.bind(history);
  history.pushState = (...entry) => (location.search ? pushState(...entry) : history.replaceState(...entry));
}

let isSetUp = false;

export default function () {
  if (isSetUp) return;
  isSetUp = true;
  keepOneHistoryEntryForEachView();
  enlargeDiagramsOnClick();
}
