// Opens a scenario's briefing the first time that this browser comes to the table in its seats.

import "../common/start_scenario.js";
import { recall, remember } from "../common/settings.js";
import { byId } from "./page.js";

const TABLES_KEPT = 50;

export function offerBriefing(liveTable) {
  const dialog = byId("briefing");
  if (!dialog) return;
  const mark = () => `${liveTable.id} ${byId("briefing-text").dataset.forSeats}`;
  const read = () => recall("briefings read", []);
  dialog.addEventListener("close", () => {
    remember("briefings read", [...new Set([mark(), ...read()])].slice(0, TABLES_KEPT));
    // The next player at a shared screen must not find another's briefing unfolded.
    for (const own of dialog.querySelectorAll("details")) own.open = false;
  });
  if (!liveTable.replay && !liveTable.frame.over && !read().includes(mark())) dialog.showModal();
}
