// What the buttons of the lobby and the players' panel do.

import { players } from "./players.js";
import { update } from "../common/morph.js";
import { deliver, newKey, notify } from "../common/net.js";
import { byId, home } from "../table/page.js";
import "../common/copying.js";
import { confirmed } from "../common/press_guard.js";
import { fillSchedule, readSchedule } from "../common/schedule.js";
import { recall, remember } from "../common/settings.js";

/** The last link asked for. It is asked for again, with its key, when the address changes. */
let wanted;

async function showLink() {
  const answer = await deliver(`${home}/links`, wanted.body, wanted);
  if (!answer) return;
  update(answer.html);
  if (!byId("link-card").open) byId("link-card").showModal();
}

const ACTIONS = {
  act(action, { fields, with: id, value }) {
    const body = JSON.parse(fields);
    const input = byId(id);
    if (value?.trim() === "") {
      input.focus();
      return notify("First, write your name.");
    }
    if (input) body[input.name || id] = id === "step" ? Number(value) : value;
    if (id === "name") remember("name", value);
    return deliver(`${home}/players/${action}`, body);
  },
  link(body) {
    wanted = { body: JSON.parse(body), key: newKey() };
    return showLink();
  },
  async share(on, { address }) {
    if ((await deliver("/sharing", { on: on === "true", address })) && byId("link-card").open) await showLink();
  },
};

let busy = false;

document.addEventListener("click", async ({ target, detail }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.id === "change-deadlines") return askSchedule();
  if (button.dataset.unfold) return players.unfold(button.dataset.unfold);
  const input = byId(button.dataset.with);
  const warning = input?.selectedOptions?.[0]?.dataset.warning;
  if (warning) button.dataset.sure = warning;
  // The button may be drawn again, for a later question, while the host is being asked.
  const data = { ...button.dataset, value: input?.value };
  const name = Object.keys(ACTIONS).find((name) => name in data);
  if (!name || busy || detail > 1 || !(await confirmed(button))) return;
  busy = true;
  await ACTIONS[name](data[name], data);
  busy = false;
  players.refresh();
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-timer]")) return;
  if (target.value === "fixed") askSchedule();
  else deliver(`${home}/players/timer`, { seconds: Number(target.value) });
});

const deadlines = byId("deadlines");

function askSchedule() {
  const menu = byId("timer");
  menu.value = menu.querySelector("[selected]").value;
  fillSchedule(deadlines.firstElementChild, JSON.parse(menu.dataset.schedule));
  deadlines.showModal();
}

deadlines.querySelector("[data-cancel]").addEventListener("click", () => deadlines.close());
deadlines.addEventListener("submit", async (event) => {
  event.preventDefault();
  deadlines.close();
  await deliver(`${home}/players/schedule`, { schedule: readSchedule(event.target) });
  players.refresh();
});

if (byId("name")) byId("name").value ||= recall("name", "");
byId("name")?.addEventListener("keydown", ({ key, isComposing }) => {
  const seats = document.querySelectorAll("[data-act=claim]");
  if (key === "Enter" && !isComposing && seats.length === 1) seats[0].click();
});
