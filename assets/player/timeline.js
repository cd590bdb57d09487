// Play, pause, step and the scrubber. A position is a frame's number, counting from 0.
import { button, html } from "../common/elements.js";

const MILLISECONDS_PER_DRAW = 260;
const MILLISECONDS_PER_GENERATION = 420;
const REST_AFTER = 250; // Milliseconds without a move before the server is told the place.

export class Timeline {
  position = 0;
  isPlaying = false;
  wanted = null; // A position that was asked for before its frame was here.

  /**
   * `show` draws the position, `rest` reports it,
   * `breed` asks for the frames past the mark, and `layOut` for all diagrams.
   */
  constructor(calls) {
    this.calls = calls;
    this.playButton = html("button", { class: "play", click: () => this.toggle() });
    this.slider = html("input", {
      type: "range",
      min: 0,
      "aria-label": "Place on the timeline",
      input: () => this.stepTo(Number(this.slider.value)),
    });
    this.firstPhase = html("span", { class: "growing" });
    this.secondPhase = html("span", { class: "breeding" }, "Breeding them: our addition");
    this.label = html("output");
    this.element = html(
      "div",
      { class: "timeline", pointerenter: () => this.askForDiagrams() },
      this.playButton,
      button("‹", "One step back", () => this.stepTo(this.position - 1), "One step back"),
      button("›", "One step on", () => this.stepTo(this.position + 1), "One step on"),
      html("div", { class: "track" }, html("div", { class: "phases" }, this.firstPhase, this.secondPhase), this.slider),
      this.label,
    );
  }

  get isMoving() {
    return this.isPlaying || Boolean(this.restTimer);
  }

  get isAtTheEnd() {
    return this.data.isComplete && this.position === this.data.frames.length - 1;
  }

  update(data, isNewExperiment, serverIsIdle) {
    // The link moves us only if we did not move it ourselves: that is the browser's Back, or a button.
    const linkMoved = serverIsIdle && data.position !== this.reported;
    this.data = data;
    if (isNewExperiment || linkMoved) {
      this.stop();
      this.position = this.reported = data.position;
      this.isUntouched = true;
    }
    // A server that has nothing pending and yet has not bred has forgotten being asked, as it does on a restart.
    if (isNewExperiment || (serverIsIdle && !data.isPending)) this.hasAskedToBreed = this.hasAskedForDiagrams = false;
    if (this.isPlaying) this.askForAll();
    if (!data.frames[this.position]) this.position = data.position;
    this.slider.max = data.length - 1;
    this.firstPhase.textContent = data.learner.phase;
    this.secondPhase.hidden = data.length - 1 === data.mark;
    this.element.style.setProperty("--mark", data.length > 1 ? data.mark / (data.length - 1) : 1);
    if (this.wanted !== null) this.stepTo(this.wanted);
    else this.show();
  }

  show() {
    const name = this.data.frames[this.position].name;
    this.slider.value = this.wanted ?? this.position;
    this.slider.setAttribute("aria-valuetext", name);
    this.label.textContent = name;
    this.playButton.textContent = this.isPlaying ? "Pause" : "Play";
    this.playButton.classList.toggle("playing", this.isPlaying);
    this.calls.show();
  }

  askToBreed() {
    if (this.hasAskedToBreed || this.data.isComplete) return;
    this.hasAskedToBreed = true;
    this.calls.breed();
  }

  // The page opens with the diagrams of one place. The others are fetched once a hand comes near the timeline.
  askForDiagrams() {
    if (this.hasAskedForDiagrams || this.data.hasDiagrams) return;
    this.hasAskedForDiagrams = true;
    this.calls.layOut();
  }

  askForAll() {
    this.askForDiagrams();
    this.askToBreed();
  }

  stop() {
    clearTimeout(this.playTimer);
    clearTimeout(this.restTimer);
    this.isPlaying = false;
    this.restTimer = this.wanted = null;
  }

  rest() {
    this.stop();
    if (this.position !== this.reported) this.calls.rest((this.reported = this.position));
    this.show();
  }

  /** Go to a position by hand. If its frame is still to come, go as far as there are frames, and wait for it. */
  stepTo(asked) {
    this.stop();
    this.isUntouched = false;
    const position = Math.min(Math.max(asked, 0), this.data.length - 1);
    this.askForDiagrams();
    if (position > this.data.mark) this.askToBreed();
    if (this.data.frames[position]) {
      this.position = position;
      this.restTimer = setTimeout(() => this.rest(), REST_AFTER);
    } else {
      this.position = Math.min(Math.max(this.position, position), this.data.frames.length - 1);
      if (!this.data.frames[this.position]) this.position = this.data.position;
      this.wanted = position;
    }
    this.show();
  }

  toggle() {
    if (this.isPlaying) return this.rest();
    this.stop();
    // The page opens on the paper's result, at the mark. The first Play shows how it came about.
    const fromTheStart = this.isAtTheEnd || (this.isUntouched && this.position === this.data.mark);
    this.isUntouched = false;
    this.isPlaying = true;
    this.askForAll();
    this.playOn(fromTheStart ? 0 : this.position + 1);
  }

  playOn(next) {
    if (!this.element.isConnected) return this.stop();
    const isHere = Boolean(this.data.frames[next]);
    if (isHere) this.position = next;
    if (this.data.isComplete && next >= this.data.frames.length - 1) return this.rest();
    this.show();
    const pause = next >= this.data.mark ? MILLISECONDS_PER_GENERATION : MILLISECONDS_PER_DRAW;
    this.playTimer = setTimeout(() => this.playOn(isHere ? next + 1 : next), isHere ? pause : 50);
  }
}
