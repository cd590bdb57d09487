// Requests to pages/ui/panels/learn/player.py.
// A newer request may overtake an older one, so each repeats whatever has not been answered yet.

export class Server {
  unanswered = null;

  get isThere() {
    return Boolean(this.send);
  }

  get isIdle() {
    return this.unanswered === null;
  }

  update(data, send, isNewExperiment) {
    this.send = send;
    this.experiment = data.experiment;
    if (isNewExperiment || data.stamp === this.unanswered?.stamp) this.unanswered = null;
  }

  /** Ask for something. It takes the place of any unanswered wishes that are named in `replaces`. */
  ask(wishes, replaces = []) {
    if (!this.isThere) return;
    const stamp = Math.random().toString(36).slice(2);
    this.unanswered = { ...this.unanswered, ...wishes, experiment: this.experiment, stamp };
    for (const name of replaces) delete this.unanswered[name];
    this.send(this.unanswered);
  }
}
