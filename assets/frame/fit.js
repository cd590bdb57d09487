// In Present, nothing is out of view: a page that is taller than the window is shrunk to fit it.

const SMALLEST = 0.55;
const NARROW = 820; // On a phone, pages scroll.

export class Fitter {
  isOn = false;

  constructor() {
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    addEventListener("resize", () => this.fit());
  }

  turn(isOn) {
    this.isOn = isOn;
    this.page = document.querySelector("[data-testid=stMainBlockContainer]");
    this.observer.disconnect();
    if (isOn) this.observer.observe(this.page);
    this.fit();
  }

  fit() {
    const { page } = this;
    if (!page) return;
    if (!this.isOn || innerWidth <= NARROW) return page.style.removeProperty("--shrunk");
    // Measured as it is now, since shrinking also widens it. Small gains are let go, so that it comes to rest.
    const zoom = Number(page.style.getPropertyValue("--shrunk") || 1);
    const wanted = Math.min(Math.max(innerHeight / page.scrollHeight, SMALLEST), 1);
    if (wanted < zoom - 0.001) page.style.setProperty("--shrunk", wanted - 0.01);
    else if (wanted > zoom + 0.08 || (wanted === 1 && zoom < 0.97)) page.style.setProperty("--shrunk", wanted);
  }
}
