// The slide of the Lesson page. pages/ui/panels/lesson/slide.py is the other half.
import { onClicker } from "./clicker.js";
import { Slide } from "./slide.js";

let slide = null;
let send = null;
let presses = []; // Those that the server has not answered yet.
let lastStamp = 0;

function press(what) {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  presses = [...presses, { ...what, stamp: lastStamp }];
  slide.element.dataset.busy = true;
  send(presses);
}

onClicker(
  () => slide?.element.isConnected,
  (forward) => press({ forward, mayReveal: true }),
);

export default function ({ data, parentElement, setStateValue }) {
  send = (all) => setStateValue("presses", all);
  presses = presses.filter(({ stamp }) => stamp > data.receipt);
  if (!slide || !parentElement.contains(slide.element)) {
    slide = new Slide({ guess: (guess) => press({ guess }), turn: (forward) => press({ forward, mayReveal: false }) });
    parentElement.append(slide.element);
  }
  const isNewScene = slide.element.dataset.scene !== data.name;
  slide.element.dataset.busy = presses.length > 0;
  slide.show(data);
  if (isNewScene) slide.element.scrollIntoView({ block: "start" });
}
