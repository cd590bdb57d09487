// Keep in sight what the latest step added to the observation table.

function scrollToNewCells() {
  const box = document.querySelector(".observations");
  if (!box || box.dataset.scrolled) return;
  box.dataset.scrolled = "yes"; // Only once for each table, so that the reader can scroll away.
  const row = box.querySelector("tr.fresh");
  box.scrollTop = row ? row.offsetTop - box.clientHeight / 3 : 0;
  if (box.querySelector("th.fresh")) box.scrollLeft = box.scrollWidth;
}

// The table may be drawn before or after the script hears of its step.
const observer = new MutationObserver(scrollToNewCells);

export function followNewCells() {
  observer.observe(document.querySelector("[data-testid=stMain]"), { childList: true, subtree: true });
  scrollToNewCells();
}
