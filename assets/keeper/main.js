// Keeps a drawing that is too large for a link in this person's browser, and hands it back after a refresh.
// It shows nothing. pages/ui/widgets/keeper.py is the other half.

import { fetchKept, forget, keep } from "../common/shelf.js";

// Every edit makes a new version. A few earlier ones stay, so that the browser's Back button finds them.
const VERSIONS_KEPT = 20;

let keptByThisTab = []; // Their names, oldest first.

async function keepVersion(name, packed) {
  if (keptByThisTab.at(-1) === name) return;
  // One that is there from another visit may be another tab's latest, so it is not ours to forget.
  if (!keptByThisTab.includes(name) && (await fetchKept(name))) return;
  keptByThisTab = [...keptByThisTab.filter((other) => other !== name), name];
  await keep(name, packed);
  while (keptByThisTab.length > VERSIONS_KEPT) await forget(keptByThisTab.shift());
}

/** Python sends a fingerprint with its drawing to have it kept, and without to ask for it. */
export default async function ({ data, setStateValue }) {
  const { fingerprint, packed } = data;
  const name = `drawing ${fingerprint}`;
  if (packed) {
    await keepVersion(name, packed).catch(() => setStateValue("refused", fingerprint));
  } else {
    const found = await fetchKept(name).catch(() => undefined); // The page then asks for the file.
    if (found) setStateValue("found", found);
  }
}
