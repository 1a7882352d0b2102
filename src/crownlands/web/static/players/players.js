// Who is at the table and what they say: kept fresh, in the lobby and beside a game.

import { alertTurn, offerAlerts, showInTitle } from "./alerts.js";
import { describeBots } from "../common/bot_notes.js";
import { update } from "../common/morph.js";
import { call, persist } from "../common/net.js";
import { body, byId, home } from "../table/page.js";
import { showAddress, whenSent } from "./message_form.js";
import { recall, remember } from "../common/settings.js";
import { showTimes } from "../common/times.js";
import { stream } from "../table/stream.js";

class Players extends EventTarget {
  /** "lobby", "panel", or "" while only the banner is in view. */
  shown = "";
  /** Whether the talk is in view. */
  reading = false;
  state;
  #loading;
  #again = false;
  /** Fetches the banner again once it would offer more. */
  #expiry;
  #unfolded = new Set();

  start() {
    const refresh = () => (this.shown || this.state?.timed || "online" in body.dataset) && this.refresh();
    stream.addEventListener("version", refresh);
    stream.addEventListener("players", () => this.refresh());
  }

  /** Requests that come while one is under way are served by one more. */
  refresh() {
    this.#again = true;
    return (this.#loading ??= this.#load());
  }

  async #load() {
    while (this.#again) {
      this.#again = false;
      const state = await persist(() => call(`${home}/players?shown=${this.shown}`), { refused() {} });
      if (state) this.#paint(state);
    }
    this.#loading = null;
  }

  unfold(id) {
    if (!this.#unfolded.delete(id)) this.#unfolded.add(id);
    this.#restoreFolds();
  }

  #restoreFolds() {
    for (const button of document.querySelectorAll("[data-unfold]")) {
      const open = this.#unfolded.has(button.dataset.unfold);
      button.ariaExpanded = String(open);
      byId(button.dataset.unfold).hidden = !open;
    }
  }

  #paint({ regions, ...state }) {
    const before = this.state;
    const said = byId("talk").parentElement;
    const following = said.scrollHeight - said.scrollTop - said.clientHeight < 40;
    const step = byId("step")?.value;
    regions.forEach(update);
    if ([...(byId("step")?.options ?? [])].some((option) => option.value === step)) byId("step").value = step;
    showAddress();
    describeBots();
    if (following) said.scrollTop = said.scrollHeight;
    this.#restoreFolds();
    showTimes();
    this.state = state;
    clearTimeout(this.#expiry);
    if (state.expires) this.#expiry = setTimeout(() => this.refresh(), 1000 * state.expires);
    body.toggleAttribute("data-online", state.online);
    if (this.reading && !document.hidden) remember(`read ${home}`, state.messages);
    const unread = Math.max(0, state.messages - recall(`read ${home}`, 0));
    showInTitle(state.online && state.turn, unread);
    offerAlerts(state);
    if (state.online && state.turn && before && !before.turn) alertTurn();
    this.dispatchEvent(new CustomEvent("painted", { detail: { before, state, unread } }));
  }
}

export const players = new Players();

whenSent(async () => {
  await players.refresh();
  byId("talk").lastElementChild.scrollIntoView({ block: "nearest" });
});
