// An exported lesson: its slides, one under another. pages/ui/figures/lesson/export.py puts their data in the page.
import { html } from "../common/elements.js";
import { enlargeDiagramsOnClick } from "../frame/zoom.js";
import { onClicker } from "../slide/clicker.js";
import { Slide } from "../slide/slide.js";

class Page {
  constructor(scene) {
    this.scene = scene;
    this.slide = new Slide({ guess: (guess) => this.answer(guess) });
    const offer = scene.needsApp ? "To change a setting or to draw, open this scene in RegKern" : "This scene in RegKern";
    const source = html("details", {}, html("summary", {}, offer), html("code", {}, scene.link));
    this.element = html("section", { class: "page" }, this.slide.element, source);
    document.body.append(this.element);
    this.answer("");
  }

  answer(guess) {
    const { question, verdicts, before, after } = this.scene;
    this.isWaiting = Boolean(question) && guess === "";
    this.slide.show({ ...this.scene, verdict: question ? verdicts[guess] : null, picture: this.isWaiting ? before : after });
  }
}

const pages = [...document.querySelectorAll('script[type="application/json"]')].map(
  (script) => new Page(JSON.parse(script.textContent)),
);

/** A clicker reveals the answer of the slide in sight, and then goes on to the next. */
function turn(forward) {
  const index = pages.findIndex(({ element }) => element.getBoundingClientRect().bottom > innerHeight / 2);
  if (forward && pages[index]?.isWaiting) pages[index].answer("0");
  else pages[index + (forward ? 1 : -1)]?.element.scrollIntoView();
}

onClicker(() => pages.length > 1, turn);
enlargeDiagramsOnClick();
