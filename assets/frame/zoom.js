// A click on any diagram opens it over the page, where it can be enlarged and dragged.

const ZOOM_STEP = 1.4;
const MOST_ZOOM = 12;

// The page's own colours, from the nearest element that has a background.
function coloursAround(element) {
  const color = getComputedStyle(element).color;
  for (let at = element; at; at = at.parentElement) {
    const background = getComputedStyle(at).backgroundColor;
    if (background.startsWith("rgb(")) return { color, background };
  }
  return { color, background: "Canvas" };
}

function open(diagram) {
  const dialog = document.createElement("dialog");
  dialog.className = "zoom";
  dialog.innerHTML = `<div class="view"></div><nav>
    <button data-zoom="in" aria-label="Zoom in">+</button>
    <button data-zoom="out" aria-label="Zoom out">−</button>
    <button data-close>Close</button></nav>`;
  Object.assign(dialog.style, coloursAround(diagram), { fontFamily: getComputedStyle(diagram).fontFamily });
  const view = dialog.querySelector(".view");
  const picture = diagram.querySelector("svg").cloneNode(true);
  view.append(picture);

  // Zoom so that the point (x, y) of the view stays where it is.
  let zoom = 1;
  function zoomBy(factor, x = view.clientWidth / 2, y = view.clientHeight / 2) {
    const before = zoom;
    const [left, top] = [view.scrollLeft + x, view.scrollTop + y];
    zoom = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
    picture.style.width = picture.style.height = `${100 * zoom}%`;
    view.scrollTo((left * zoom) / before - x, (top * zoom) / before - y);
  }

  dialog.querySelector("[data-zoom=in]").onclick = () => zoomBy(ZOOM_STEP);
  dialog.querySelector("[data-zoom=out]").onclick = () => zoomBy(1 / ZOOM_STEP);
  dialog.querySelector("[data-close]").onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  view.onwheel = (event) => {
    event.preventDefault();
    const box = view.getBoundingClientRect();
    zoomBy(ZOOM_STEP ** (-event.deltaY / 150), event.clientX - box.left, event.clientY - box.top);
  };
  view.onpointermove = (event) => {
    if (event.buttons && event.pointerType === "mouse") view.scrollBy(-event.movementX, -event.movementY);
  };
  document.body.append(dialog);
  dialog.showModal();
}

export function enlargeDiagramsOnClick() {
  function openAt(event) {
    const diagram = event.target.closest?.(".diagram");
    if (!diagram?.querySelector("svg")) return;
    event.preventDefault();
    open(diagram);
  }
  document.addEventListener("click", openAt);
  document.addEventListener("keydown", (event) => event.key === "Enter" && openAt(event));
}
