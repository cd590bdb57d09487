// The Play button of the Recover page, its arrow keys, and the scrolling of its table. Python owns the step: this only asks.
import { keepStepsOutOfHistory } from "./history.js";
import { onArrowKeys } from "./keys.js";
import { followNewCells } from "./scroll.js";

// A whole run plays in about half a minute, but no step is too quick to see or slow enough to bore.
const WHOLE_RUN_MS = 30_000;
const QUICKEST_STEP_MS = 350;
const SLOWEST_STEP_MS = 1800;
// So long a request counts as on its way, so that quick presses of a key add up.
const PATIENCE_MS = 5000;

// The page may show a step a moment before this script is told of it.
const stepInSight = () => Number(document.querySelector(".step-reason")?.dataset.step ?? 1);

class Player {
  constructor(parent) {
    this.button = parent.appendChild(document.createElement("button"));
    this.button.onclick = () => (this.playing ? this.pause() : this.play());
    this.asked = null; // The step that was asked for and has not arrived, and when.
    this.pause();
  }

  // Python has drawn a step.
  update({ step, last }, setTriggerValue) {
    const moved = step !== this.step || last !== this.last;
    const expected = step === this.asked?.step;
    Object.assign(this, { step, last, setTriggerValue });
    if (expected) this.asked = null;
    if (!this.playing || !moved) return;
    if (!expected || step === last) return this.pause();
    const delay = Math.min(Math.max(WHOLE_RUN_MS / last, QUICKEST_STEP_MS), SLOWEST_STEP_MS);
    this.timer = setTimeout(() => this.ask(step + 1), delay);
  }

  ask(step) {
    if (!this.button.isConnected) return;
    this.asked = { step, at: performance.now() };
    this.setTriggerValue("go", step);
  }

  move(by) {
    this.pause();
    const isOnItsWay = this.asked && performance.now() - this.asked.at < PATIENCE_MS;
    const from = isOnItsWay ? this.asked.step : stepInSight();
    if (from + by >= 1 && from + by <= this.last) this.ask(from + by);
  }

  play() {
    this.show(true);
    this.ask(stepInSight() === this.last ? 1 : stepInSight() + 1);
  }

  pause() {
    clearTimeout(this.timer);
    this.show(false);
  }

  giveWay() {
    this.pause();
    this.asked = null;
  }

  show(playing) {
    this.playing = playing;
    this.button.className = playing ? "pause" : "play";
    this.button.textContent = playing ? "Pause" : "Play";
  }
}

// While Streamlit replaces a page, an outdated copy of the component may be mounted for a moment beside the real one.
let players = [];
const onThePage = () => players.filter((player) => player.button.isConnected);

keepStepsOutOfHistory();
onArrowKeys(
  () => onThePage().length > 0,
  (by) => onThePage()[0].move(by),
);
// A hand on any other control takes over at once, or the next step could overtake its click.
document.addEventListener("pointerdown", (event) => {
  for (const player of onThePage()) if (!event.composedPath().includes(player.button)) player.giveWay();
}, true);

export default function ({ parentElement, data, setTriggerValue }) {
  const player = players.find((known) => known.button.parentNode === parentElement) ?? new Player(parentElement);
  players = [...new Set([...onThePage(), player])];
  player.update(data, setTriggerValue);
  followNewCells();
}
