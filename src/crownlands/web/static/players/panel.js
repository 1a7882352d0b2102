// The panel of players and talk beside a game.

import { players } from "./players.js";
import { startCatchUp } from "../table/catch_up.js";
import { body, byId, home } from "../table/page.js";
import "./seating.js";
import { recall, remember } from "../common/settings.js";

const panel = byId("players");
const opener = byId("to-players");
const heard = byId("heard");
let fading;

function open(tab) {
  panel.hidden = !tab;
  heard.hidden = true;
  opener.ariaExpanded = String(Boolean(tab));
  players.shown = tab && "panel";
  players.reading = tab === "talk";
  for (const each of panel.querySelectorAll("[data-tab]")) each.hidden = each.dataset.tab !== tab;
  for (const each of panel.querySelectorAll("[data-panel]:not([data-panel=''])")) each.ariaPressed = String(each.dataset.panel === tab);
  (tab ? panel.querySelector(`[data-panel=${tab}]`) : opener).focus();
  const said = panel.querySelector(".said");
  said.scrollTop = said.scrollHeight;
  if (tab) players.refresh();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button === opener) open(!panel.hidden ? "" : opener.lastElementChild.textContent ? "talk" : "players");
  else if (button?.matches("[data-panel]")) open(button.dataset.panel);
});

panel.addEventListener("keydown", (event) => {
  if (event.key === "Escape") open("");
  event.stopPropagation();
});

players.addEventListener("painted", ({ detail: { before, state, unread } }) => {
  opener.lastElementChild.textContent = unread || "";
  if (!before || state.news <= before.news || !panel.hidden) return;
  heard.innerHTML = state.latest;
  heard.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (heard.hidden = true), 7000);
});

export function startPanel(liveTable) {
  players.start();
  if (recall(`hash ${home}`) === null) remember(`hash ${home}`, body.dataset.hash);
  if (liveTable.replay) return;
  // A table with no guests has a banner too: for the server's owner, a request to go back, or a hold.
  let { notes, held } = liveTable.frame;
  if (!("online" in body.dataset)) players.refresh();
  liveTable.addEventListener("painted", () => {
    if (notes !== liveTable.frame.notes || held !== liveTable.frame.held) players.refresh();
    ({ notes, held } = liveTable.frame);
  });
  startCatchUp(liveTable);
}
