// Keeping the page in step with its table. The stream carries only a version, and the page
// then fetches its regions, so updating, reconnecting and replaying are one path.

import { Drafts } from "./drafts.js";
import { update } from "./morph.js";
import { call, notify, post, Refusal } from "./net.js";
import { settings } from "./settings.js";

const { body } = document;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Viewer extends EventTarget {
  id = body.dataset.table;
  replay = "replay" in body.dataset;
  frame = JSON.parse(body.dataset.frame);
  /** What the player has selected, as the server wrote it. */
  choice = "";
  drafts = new Drafts(this.id);
  #latest = this.frame.version;
  #readyAt = performance.now() + this.frame.hold;
  #asked = 0;
  #loading = false;
  #sending = false;
  #timer;
  #stream;

  start() {
    document.addEventListener("visibilitychange", () => this.#listen());
    addEventListener("online", () => this.#listen());
    addEventListener("pagehide", () => this.#stream?.close());
    addEventListener("pageshow", () => this.#listen());
    this.#schedule();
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
    const choice = `${this.choice}&hints=${Number(settings.hints)}`;
    const wish = { ...where, choice, replay: this.replay, drafts: this.drafts.all };
    const frame = await this.#persist(
      () => post(`/tables/${this.id}/regions`, wish),
      "Offline. Trying again…",
      () => mine === this.#asked,
    );
    if (mine !== this.#asked) return;
    if (frame) this.#paint(frame);
    this.#busy(false);
    if (frame) this.#schedule();
  }

  /** Sends moves one after another. Each is repeated, with one key, until it is answered. */
  async send(url, moves, { select = this.choice, clears, anyTime, quiet }) {
    if (this.#sending) return false;
    this.#sending = true;
    this.#asked++;
    clearTimeout(this.#timer);
    this.#busy(true);
    let question = anyTime === undefined && this.frame.questions[moves[0].by];
    let answer;
    for (const move of moves) {
      const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
      const headers = { "Idempotency-Key": key, ...(question && { "If-Match": question }) };
      answer = await this.#persist(() => post(url, move, headers), "Your move is pending. Trying again…", () => true, quiet);
      if (!answer) break;
      question &&= answer.question;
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

  async #persist(request, waiting, wanted = () => true, quiet = false) {
    const link = document.getElementById("link");
    for (let delay = 250; wanted(); delay = Math.min(delay * 2, 3000)) {
      try {
        const answer = await request();
        link.replaceChildren();
        return answer;
      } catch (error) {
        if (error instanceof Refusal && error.status < 500) {
          link.replaceChildren();
          if (!quiet) notify(error.message);
          return null;
        }
        link.textContent = error instanceof Refusal ? `${error.message} Trying again…` : waiting;
        await pause(delay);
      }
    }
    return null;
  }

  #paint({ regions, ...frame }) {
    const focused = document.activeElement;
    regions.forEach(update);
    this.drafts.fill();
    if (frame.step !== this.frame.step) this.#readyAt = performance.now() + frame.hold * settings.pace;
    this.frame = frame;
    this.dispatchEvent(new CustomEvent("painted", { detail: { focused } }));
  }

  #busy(loading) {
    this.#loading = loading;
    body.ariaBusy = String(loading || this.#sending);
    if (!loading) this.dispatchEvent(new Event("rested"));
  }

  #schedule() {
    clearTimeout(this.#timer);
    const { step, last, version } = this.frame;
    if (this.replay && step === last) body.removeAttribute("data-playing");
    if (this.#loading || this.#sending || (step === last && version >= this.#latest)) return;
    if (this.replay && !("playing" in body.dataset)) return;
    const instant = Number(settings.pace) === 0 && !this.replay;
    this.#timer = setTimeout(() => this.show(instant ? {} : { after: step }), this.#readyAt - performance.now());
  }

  #listen() {
    this.#stream?.close();
    // A browser allows six connections to a server, so hidden tabs give theirs up.
    if (document.hidden) return;
    const link = document.getElementById("link");
    const stream = (this.#stream = new EventSource(`/api/tables/${this.id}/events`));
    stream.onmessage = ({ data }) => {
      if (!this.#sending) link.replaceChildren();
      this.#latest = JSON.parse(data).version;
      this.#schedule();
    };
    stream.onerror = async () => {
      link.textContent ||= "Offline. Trying again…";
      if (stream.readyState !== EventSource.CLOSED) return;
      await pause(2000);
      if (await this.#persist(() => call(`/api/tables/${this.id}`), "Offline. Trying again…")) this.#listen();
    };
  }
}
