// Each step is in the link. If each were also an entry of the browser's history, Back would have to undo them all.

function withoutStep(address) {
  const url = new URL(address, location.href);
  url.searchParams.delete("recover.step");
  url.searchParams.sort();
  return url.href;
}

export function keepStepsOutOfHistory() {
  const pushState = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    if (withoutStep(address) === withoutStep(location.href)) history.replaceState(state, title, address);
    else pushState(state, title, address);
  };
}
