// The table's event stream, kept alive. It tells of a new "version", and of "company".

import { call, persist, tell } from "./net.js";

const { body } = document;
const OFFLINE = "Offline. Trying again…";
/** The server gives a sign of life every 20 s. */
const SILENCE = 50_000;
/** A browser allows six connections to a server, so hidden tabs give theirs up to newer ones. */
const NEWER_TABS = 3;

class Stream extends EventTarget {
  #source;
  #timer;
  #name = Math.random();
  #newer = new Set();
  #tabs = new BroadcastChannel("crownlands");

  start() {
    document.addEventListener("visibilitychange", () => this.#listen());
    addEventListener("online", () => this.#listen());
    addEventListener("offline", () => tell(OFFLINE));
    addEventListener("pagehide", () => this.#source?.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#listen());
    this.#tabs.onmessage = ({ data }) => {
      if (this.#newer.add(data).size === NEWER_TABS && document.hidden) this.#listen();
    };
    this.#listen();
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #listenAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#listen(), ms);
  }

  #listen() {
    this.#source?.close();
    clearTimeout(this.#timer);
    if (!document.hidden) {
      this.#newer.clear();
      this.#tabs.postMessage(this.#name);
    } else if (!("online" in body.dataset)) {
      return;
    } else if (this.#newer.size >= NEWER_TABS) {
      this.#emit("company");
      return this.#listenAfter(15_000);
    }
    const home = `/api/tables/${body.dataset.table}`;
    const source = (this.#source = new EventSource(`${home}/events?page=1`));
    this.#listenAfter(SILENCE);
    for (const type of ["message", "company", "pulse"]) {
      source.addEventListener(type, ({ data }) => {
        tell("", OFFLINE);
        this.#listenAfter(SILENCE);
        this.#emit(type === "message" ? "version" : type, JSON.parse(data).version);
      });
    }
    source.onerror = async () => {
      tell(OFFLINE, "");
      if (source.readyState !== EventSource.CLOSED) return;
      clearTimeout(this.#timer);
      const refused = ({ message }) => tell(message);
      if (await persist(() => call(home), { waiting: OFFLINE, refused })) this.#listenAfter(2000);
    };
  }
}

export const stream = new Stream();
