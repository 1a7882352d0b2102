// What a court's page does besides drawing: it leaves no trace of a secret once the curtain has
// fallen, and keeps the Chronicle at its latest entry.

import { viewer } from "../table.js";

const area = document.getElementById("desk");
const chronicle = document.querySelector("[data-latest]");
let { lifted } = area.dataset;
let { latest, from } = chronicle.dataset;

function coverTracks() {
  const was = lifted;
  ({ lifted } = area.dataset);
  if (!was || lifted) return;
  // A refusal may quote a card, and the map may still be turned to where a decree was aimed.
  document.getElementById("notice").replaceChildren();
  if (was !== "contest") document.querySelector("[data-zoom='']")?.click();
}

function followChronicle() {
  const was = { latest, from };
  ({ latest, from } = chronicle.dataset);
  if (chronicle.querySelector("textarea")) return;
  if (from !== was.from) chronicle.firstElementChild.scrollIntoView({ block: "nearest" });
  if (from !== was.from || (latest !== was.latest && !from)) chronicle.scrollTop = 0;
}

viewer.addEventListener("painted", coverTracks);
viewer.addEventListener("painted", followChronicle);

// A browser may keep a page just as it was left, and show it to whoever presses Back.
addEventListener("pagehide", () => lifted && document.body.replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && lifted && location.reload());
