// Learn's player. pages/ui/figures/learn/player.py makes its data, and panels/learn/player.py answers its requests.
// Without `setStateValue` there is no server, as in an exported page, and it plays what it was given.
import { html } from "../common/elements.js";
import { Curves } from "./curves.js";
import { Outcome } from "./outcome.js";
import { Portraits } from "./portraits.js";
import { Server } from "./server.js";
import { Strings } from "./strings.js";
import { Timeline } from "./timeline.js";
import { Vote } from "./vote.js";

class Player {
  constructor(parent) {
    this.server = new Server();
    this.readings = {};
    this.timeline = new Timeline({
      show: () => this.draw(),
      rest: (position) => this.server.ask({ position }),
      breed: () => this.server.ask({ breed: true }),
      layOut: () => this.server.ask({ diagrams: true }),
    });
    this.portraits = new Portraits((index) => this.pick(index));
    this.vote = new Vote((typed) => this.type(typed));
    this.curves = new Curves();
    this.outcome = new Outcome((cure) => this.server.ask({ cure }));
    this.caption = html("p", { class: "caption" });
    this.starts = html("div", { class: "starts" });
    this.root = html(
      "div",
      { class: "player" },
      html(
        "div",
        { class: "screen" },
        html("header", {}, this.caption, this.starts),
        this.timeline.element,
        this.portraits.language,
        this.vote.element,
        html("div", { class: "result" }, this.portraits.belief, this.outcome.reading),
        this.curves.element,
        this.outcome.advice,
      ),
    );
    parent.append(this.root);
  }

  update(data, send) {
    const isNewExperiment = data.experiment !== this.data?.experiment;
    this.server.update(data, send, isNewExperiment);
    if (isNewExperiment) this.readings = {};
    // They are kept by the names of their places. Positions shift when a place that only a link named is left.
    for (const [position, reading] of Object.entries(data.readings)) {
      const { name } = data.frames[position];
      this.readings[name] = { ...this.readings[name], ...reading };
    }
    if (isNewExperiment || (data.typed !== this.data.typed && this.server.isIdle)) this.picked = null;
    if (isNewExperiment) this.showStarts(data.starts ?? []);

    this.data = data;
    this.strings = new Strings(data);
    this.root.dataset.layout = data.layout;
    this.root.dataset.busy = data.isPending || !this.server.isIdle;
    this.portraits.update(data, this.strings);
    this.vote.update(data, this.strings, Boolean(send));
    this.curves.update(data, isNewExperiment);
    this.timeline.update(data, isNewExperiment, this.server.isIdle);
    if (data.isPending && this.server.isIdle) this.server.ask({});
  }

  showStarts(starts) {
    const buttons = starts.map(({ key, label, about }) =>
      html("button", { title: about, click: () => this.server.ask({ start: key }) }, label),
    );
    this.starts.replaceChildren(...(buttons.length ? [html("span", {}, "Start from"), ...buttons] : []));
  }

  // A string of the portrait is tried at once, and the server only puts it in the link.
  pick(index) {
    this.picked = index;
    this.server.ask({ picked: index }, ["typed"]);
    this.draw();
  }

  type(typed) {
    this.picked = null;
    this.server.ask({ typed }, ["picked"]);
  }

  draw() {
    const position = this.timeline.position;
    const frame = this.data.frames[position];
    const tried = this.picked ?? this.strings.triedIndex;
    this.root.dataset.position = position;
    this.caption.textContent = frame.caption;
    this.portraits.draw(frame, tried);
    this.vote.draw(frame, tried, position > this.data.mark);
    this.curves.draw(frame, position);
    this.outcome.draw(this.readings[frame.name], this.timeline.isMoving, this.server.isThere);
  }
}

const players = new WeakMap();

export default function ({ data, parentElement, setStateValue }) {
  if (!parentElement.contains(players.get(parentElement)?.root ?? null)) players.set(parentElement, new Player(parentElement));
  players.get(parentElement).update(data, setStateValue && ((request) => setStateValue("request", request)));
}
