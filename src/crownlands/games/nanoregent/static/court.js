// What a court's page does besides drawing: it zooms any map out once the curtain has fallen,
// keeps the Chronicle at its latest entry, and remembers across a reload which events were read.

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

const HEARD = `crownlands heard ${liveTable.id}`;

function rememberHeard() {
  const heard = new URLSearchParams(liveTable.choice).get("heard");
  if (heard) sessionStorage.setItem(HEARD, heard);
}

let heardBefore = !liveTable.replay && sessionStorage.getItem(HEARD);

/** A reloaded page may begin at an earlier step, and come to the event only as it catches up. */
function recallHeard() {
  if (!heardBefore || area.dataset.stage !== "event") return;
  const choice = new URLSearchParams(liveTable.choice);
  if (!choice.has("heard")) choice.set("heard", heardBefore);
  heardBefore = null;
  liveTable.choose(choice.toString());
}

liveTable.addEventListener("painted", rememberHeard);
liveTable.addEventListener("painted", recallHeard);
recallHeard();
