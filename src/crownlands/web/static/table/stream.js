// Listens for changes to the page's table, and reconnects. It fires "version" and "players" events.
//
// A browser allows six connections to a server, so its tabs share one stream. The tab that was
// last opened or shown leads: it listens for them all, and passes on what it hears.

import { call, OFFLINE, persist, showConnection } from "../common/net.js";

const { body } = document;
const { table } = body.dataset;
const home = `/api/tables/${table}`;
/** The server gives a sign of life every 15 s. */
const SILENCE = 50_000;
/** How often a tab asks whether the leader is still there. */
const BEAT = 2000;
/** How long a tab may be hidden before its player counts as away, and so gets alerts. */
const AWAY = 300_000;
/** The most tables that the server puts on one stream. The tabs of any others ask for themselves. */
const MAX_TABLES = 32;

class Stream extends EventTarget {
  #tabs = new BroadcastChannel("crownlands");
  #name = Math.random();
  /** The leader's name, and the number of its claim. Of two claims, the higher stands. */
  #leader = { claim: 0, name: 0 };
  #answered = true;
  #wanted = false;
  #shownAt = 0;
  #hiddenAt = Date.now();
  #polledAt = 0;
  #takingOver;
  // The leader's alone:
  #followers = new Map();
  #carried = "";
  #source;
  #timer;
  #gathering;

  start() {
    this.#tabs.onmessage = ({ data }) => this.#hear(data);
    document.addEventListener("visibilitychange", () => {
      this.#hiddenAt = Date.now();
      if (!document.hidden) this.#lead();
      else if (!("online" in body.dataset)) this.#leave();
    });
    document.addEventListener("freeze", () => this.#leave());
    document.addEventListener("resume", () => this.#join());
    addEventListener("online", () => this.#join());
    addEventListener("offline", () => showConnection(OFFLINE));
    addEventListener("pagehide", () => this.#leave());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#join());
    setInterval(() => this.#beat(), BEAT);
    this.#join();
  }

  get #leading() {
    return this.#leader.name === this.#name;
  }

  get #away() {
    return document.hidden && Date.now() - this.#hiddenAt > AWAY;
  }

  #join() {
    if (!document.hidden || "online" in body.dataset) this.#lead();
  }

  #lead() {
    clearTimeout(this.#takingOver);
    this.#wanted = this.#answered = true;
    if (!document.hidden) this.#shownAt = Date.now();
    if (!this.#leading) this.#followers.clear();
    this.#leader = { claim: Math.max(Date.now(), this.#leader.claim + 1), name: this.#name };
    this.#listen();
    this.#tabs.postMessage({ kind: "leading", leader: this.#leader });
  }

  #leave() {
    this.#wanted = false;
    this.#hangUp();
    this.#tabs.postMessage({ kind: "left", name: this.#name });
    if (this.#leading) this.#leader = { ...this.#leader, name: 0 };
  }

  #hangUp() {
    this.#source?.close();
    clearTimeout(this.#timer);
    clearTimeout(this.#takingOver);
  }

  /** A leader that crashes says nothing. Followers ask, since a hidden leader's timers are slow. */
  #beat() {
    if (!this.#wanted) return;
    if (this.#leading) return this.#review();
    if (!this.#answered) return this.#lead();
    this.#answered = false;
    this.#follow();
  }

  #follow() {
    this.#tabs.postMessage({ kind: "following", name: this.#name, table, shownAt: this.#shownAt, away: this.#away });
  }

  #hear(message) {
    const { kind, name, leader } = message;
    if (kind === "leading") {
      const ahead = leader.claim - this.#leader.claim || leader.name - this.#leader.name;
      if (ahead < 0 && this.#leading) this.#tabs.postMessage({ kind, leader: this.#leader });
      if (ahead <= 0) return;
      this.#leader = leader;
      this.#answered = true;
      this.#hangUp();
      if (this.#wanted) this.#follow();
    } else if (kind === "following" && this.#leading) {
      this.#followers.set(name, message);
      this.#tabs.postMessage({ kind: "here", name, carried: this.#tables().includes(message.table) });
      this.#review();
    } else if (kind === "here") {
      this.#answered = true;
      if (name === this.#name && !message.carried) this.#poll();
    } else if (kind === "left") {
      if (this.#followers.delete(name) && this.#leading) this.#review();
      if (name === this.#leader.name && this.#wanted) {
        // At different times, so that seldom do two connect.
        this.#takingOver = setTimeout(() => this.#wanted && this.#lead(), 300 * Math.random());
      }
    } else if (this.#wanted) {
      this.#take(message);
    }
  }

  #tables() {
    const others = [...this.#followers.values()].sort((a, b) => b.shownAt - a.shownAt);
    return [...new Set([table, ...others.map((each) => each.table)])].slice(0, MAX_TABLES).sort();
  }

  #query() {
    const present = [{ table, away: this.#away }, ...this.#followers.values()].filter((tab) => !tab.away).map((tab) => tab.table);
    const fields = (id) => (present.includes(id) ? ["table"] : ["table", "away"]).map((name) => [name, id]);
    return `${new URLSearchParams(this.#tables().flatMap(fields))}`;
  }

  /** Followers answer a claim all at once, so they are gathered into one new connection. */
  #review() {
    this.#gathering ??= setTimeout(() => {
      this.#gathering = null;
      if (this.#leading && this.#query() !== this.#carried) this.#listen();
    }, 50);
  }

  #listenAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#listen(), ms);
  }

  #listen() {
    this.#source?.close();
    this.#carried = this.#query();
    const source = (this.#source = new EventSource(`/events?${this.#carried}`));
    const pass = (news) => {
      this.#tabs.postMessage(news);
      this.#take(news);
    };
    this.#listenAfter(SILENCE);
    source.onmessage = ({ data }) => {
      this.#listenAfter(SILENCE);
      pass(JSON.parse(data));
    };
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) this.#listenAfter(BEAT);
      pass({ kind: "offline" });
    };
  }

  #take({ kind, table: about, version }) {
    if (kind === "offline") return showConnection(OFFLINE, "");
    if (about !== table) return;
    showConnection("", OFFLINE);
    if (kind === "ended") this.#explain();
    else this.dispatchEvent(new CustomEvent(kind, { detail: version }));
  }

  async #explain() {
    this.#leave();
    const refused = ({ message }) => showConnection(message);
    if (await persist(() => call(home), { refused })) setTimeout(() => this.#join(), BEAT);
  }

  async #poll() {
    if (document.hidden && Date.now() - this.#polledAt < 15_000) return;
    this.#polledAt = Date.now();
    const read = await call(home).catch(() => null);
    if (read) this.#take({ kind: "version", table, version: read.version });
  }
}

export const stream = new Stream();
