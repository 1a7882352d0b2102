// The scenario editor's own controls: undo, playing it, and the playtest of how hard it is.

import { update } from "../common/morph.js";
import { attempt, call, notify, pause, post } from "../common/net.js";
import { withConfirmation } from "./confirming.js";
import { goOn } from "./go_on.js";
import { deliver, send } from "./rules.js";

const MOST_UNDONE = 100;

const byId = (id) => document.getElementById(id);
const dialog = byId("difficulty");
/** The drafts that each of the two buttons would bring back, the nearest last. */
const stacks = { "step-back": [], "step-on": [] };
/** Where the draft goes that an undo or a redo has just replaced. */
let receiving = null;
let lastField = null;

document.addEventListener("changed", ({ detail: before }) => {
  const typing = !receiving && document.activeElement.matches("textarea[data-path], input[data-path]:not([type=checkbox], [type=radio])");
  const field = typing ? document.activeElement : null;
  // All that is typed into one field is one step.
  if (receiving) receiving.push(before);
  else if (!field || field !== lastField) stacks["step-back"] = [...stacks["step-back"], before].slice(-MOST_UNDONE);
  if (!receiving) stacks["step-on"] = [];
  [lastField, receiving] = [field, null];
});

document.addEventListener("painted", () => {
  for (const [id, stack] of Object.entries(stacks)) byId(id).ariaDisabled = String(!stack.length);
});

function step(id) {
  send(async () => {
    const earlier = stacks[id].at(-1);
    const answer = earlier && (await deliver("restore", { earlier }));
    if (!answer) return null;
    stacks[id].pop();
    receiving = stacks[id === "step-back" ? "step-on" : "step-back"];
    return answer;
  });
}

/** Acts on the address that a button has once all that is on screen has been stored. */
async function withStored(id, action) {
  if (!(await send(() => deliver("edits", { edits: [] })))) return;
  if (byId(id).disabled) return notify("Mend the errors first.");
  await attempt(byId(id), () => action(byId(id).dataset.url));
}

async function playtest(url) {
  const started = await withConfirmation((query) => post(`${url}&${query}`, {}));
  if (!started) return;
  for (let first = true; first || dialog.open; first = false) {
    const { region, ended } = await call(`${started.address}/verdict`);
    update(region);
    if (first) dialog.showModal();
    if (ended) return;
    await pause(250);
  }
}

document.addEventListener("click", ({ target }) => {
  const id = target.closest("button")?.id;
  if (id in stacks) step(id);
  else if (id === "play-it") withStored(id, (url) => goOn(url, {}));
  else if (id === "how-hard") withStored(id, playtest);
});

document.addEventListener("keydown", (event) => {
  const undoes = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (!undoes || event.target.closest("input, textarea, dialog")) return;
  event.preventDefault();
  step(event.shiftKey ? "step-on" : "step-back");
});

const { wanted } = byId("editor").dataset;
if (wanted) send(() => deliver("open", { name: `saved:${wanted}` }));
