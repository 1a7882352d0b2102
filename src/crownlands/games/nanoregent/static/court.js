// What a court's page does besides drawing: it zooms any map out once the curtain has fallen,
// and keeps the Chronicle at its latest entry.

import { liveTable } from "../table/table.js";

const area = document.getElementById("play-area");
const chronicle = document.querySelector("[data-latest]");
let { lifted } = area.dataset;
let { latest, from } = chronicle.dataset;

function resetZoom() {
  const was = lifted;
  ({ lifted } = area.dataset);
  // The map may still be turned to where a secret decree was aimed.
  if (was && !lifted && was !== "contest") document.querySelector("[data-zoom='']")?.click();
}

function followChronicle() {
  const was = { latest, from };
  ({ latest, from } = chronicle.dataset);
  if (chronicle.querySelector("textarea")) return;
  if (from !== was.from) chronicle.firstElementChild.scrollIntoView({ block: "nearest" });
  if (from !== was.from || (latest !== was.latest && !from)) chronicle.scrollTop = 0;
}

liveTable.addEventListener("painted", resetZoom);
liveTable.addEventListener("painted", followChronicle);
