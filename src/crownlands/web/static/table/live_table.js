// Keeping the page in step with its table. The stream carries only a version, and the page
// then fetches its regions, so updating, reconnecting and replaying are one path.

import { Drafts } from "./drafts.js";
import { update } from "../common/morph.js";
import { deliver, persist, post } from "../common/net.js";
import { body, home } from "./page.js";
import { questionChanged } from "../common/press_guard.js";
import { settings } from "../common/settings.js";
import { stream } from "./stream.js";

export class LiveTable extends EventTarget {
  id = body.dataset.table;
  replay = "replay" in body.dataset;
  frame = JSON.parse(body.dataset.frame);
  /** What the player has selected, as the server wrote it. */
  choice = "";
  drafts = new Drafts(this.id);
  /** While a returning player catches up, each step that is still to come, with its milliseconds. */
  stops = [];
  #paused = false;
  #latest = this.frame.version;
  #behind = false;
  #readyAt = performance.now() + this.frame.hold;
  #asked = 0;
  #loading = false;
  #sending = false;
  #timer;

  start() {
    document.addEventListener("visibilitychange", () => this.#schedule());
    stream.addEventListener("version", ({ detail }) => {
      // A version can fall too, as when the page is given another seat's view.
      this.#latest = detail;
      this.#behind = detail !== this.frame.version;
      this.#schedule();
    });
    stream.start();
    this.#schedule();
  }

  get behind() {
    return this.#behind || this.frame.step < this.frame.last;
  }

  /** Stays on this step until `playThrough`. */
  pause() {
    this.#paused = true;
    clearTimeout(this.#timer);
  }

  /** Shows these steps in turn, going straight to the step `from` if that is further on. */
  playThrough(stops, from = 0) {
    this.#paused = false;
    this.stops = stops;
    if (from > this.frame.step) return this.show({ step: from });
    this.#arrive(this.frame);
    this.#schedule();
  }

  /** What the table is asking of the role that would make these moves. */
  question([{ by }]) {
    return this.frame.questions[by];
  }

  choose(choice) {
    this.choice = choice;
    return this.show({ step: this.frame.step });
  }

  /** Resolves once the page shows all that has been entered. */
  async synced() {
    while (this.#loading) await new Promise((resolve) => this.addEventListener("rested", resolve, { once: true }));
  }

  /** Shows `{step}`, the step `{after}` another, or with neither, the present. */
  async show(where = {}) {
    const mine = ++this.#asked;
    clearTimeout(this.#timer);
    this.#busy(true);
    this.#behind = false;
    const choice = `${this.choice}&hints=${Number(settings.hints)}`;
    const query = { ...where, choice, replay: this.replay, drafts: this.drafts.all };
    const frame = await persist(() => post(`${home}/regions`, query), { wanted: () => mine === this.#asked });
    if (mine !== this.#asked) return;
    if (frame) this.#paint(frame);
    this.#busy(false);
    if (frame) this.#schedule();
  }

  /** Sends a press's moves together, so that one Undo takes them back. Tries until it is answered. */
  async send(moves, { route, select = this.choice, clears, anyTime, quiet }) {
    if (this.#sending) return false;
    this.#sending = true;
    this.#asked++;
    clearTimeout(this.#timer);
    this.#busy(true);
    let answer;
    // At a shared screen, one press may answer for several seats.
    for (const by of new Set(moves.map((move) => move.by))) {
      const own = moves.filter((move) => move.by === by);
      const question = anyTime === undefined && this.question(own);
      const headers = question ? { "If-Match": question } : {};
      answer = await deliver(...this.#request(own, route), { headers, waiting: "Your move is pending. Trying again…", ...(quiet && { refused() {} }) });
      if (!answer) break;
    }
    if (answer) this.choice = select;
    if (answer && clears) this.drafts.clear(clears);
    await this.show({ after: this.frame.step });
    this.#sending = false;
    this.#busy(this.#loading);
    this.#schedule();
    return Boolean(answer);
  }

  autoplay(playing) {
    body.toggleAttribute("data-playing", playing);
    this.#schedule();
  }

  /** The address and body for one seat's moves. */
  #request(moves, route) {
    if (moves.length > 1) return [`${home}/moves`, { by: moves[0].by, moves }];
    return [route ? `${home}/${route}` : `/api${home}/moves`, moves[0]];
  }

  #paint({ regions, ...frame }) {
    const focused = document.activeElement;
    regions.forEach(update);
    this.drafts.fill();
    if (frame.step !== this.frame.step) this.#arrive(frame);
    if (frame.step === frame.last) this.stops = [];
    if (!this.#sending && JSON.stringify(frame.questions) !== JSON.stringify(this.frame.questions)) questionChanged();
    this.frame = frame;
    this.#behind &&= frame.version !== this.#latest;
    this.dispatchEvent(new CustomEvent("painted", { detail: { focused } }));
  }

  #arrive({ step, hold }) {
    const [, hurried] = this.stops.find(([stop]) => stop === step) ?? [];
    this.stops = this.stops.filter(([stop]) => stop > step);
    this.#readyAt = performance.now() + (hurried ?? hold) * settings.pace;
  }

  #busy(loading) {
    this.#loading = loading;
    body.ariaBusy = String(loading || this.#sending);
    if (!loading) this.dispatchEvent(new Event("rested"));
  }

  #schedule() {
    clearTimeout(this.#timer);
    const { step, last } = this.frame;
    if (this.replay && step === last) body.removeAttribute("data-playing");
    // A hidden tab waits, so that its player comes back to see what happened.
    if (document.hidden || this.#paused || this.#loading || this.#sending || !this.behind) return;
    if (this.replay && !("playing" in body.dataset)) return;
    const instant = Number(settings.pace) === 0 && !this.replay;
    const next = this.stops.length ? { step: this.stops[0][0] } : { after: step };
    this.#timer = setTimeout(() => this.show(instant ? {} : next), this.#readyAt - performance.now());
  }
}
