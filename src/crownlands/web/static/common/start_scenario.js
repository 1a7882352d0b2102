// Starts the scenario that a pressed control names in `data-scenario`, on any page.
// If a game of it is under way, the player is asked, unless the control has `data-go-on`.

import { answerTo, attempt, post } from "./net.js";

const QUESTION = `<form method="dialog" class="stack">
  <h2 id="under-way-title">You have this one under way</h2>
  <p>Your game is saved at <b></b>. If you start again, it stays among your games.</p>
  <div class="row wrap"><button class="button grow" value="again">Start again</button><button class="button primary grow" value="on" autofocus>Go on</button></div>
  <button class="button quiet" value="">Not now</button>
</form>`;

/** "on", "again", or "" for neither. */
async function ask(moment) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "card framed", innerHTML: QUESTION });
  dialog.setAttribute("aria-labelledby", "under-way-title");
  dialog.querySelector("b").textContent = moment;
  document.body.append(dialog);
  const answer = await answerTo(dialog);
  dialog.remove();
  return answer;
}

async function start({ scenario: name, goOn }) {
  const url = `/scenarios/${encodeURIComponent(name)}`;
  let table = await post(url, {});
  const choice = table.under_way === undefined || goOn !== undefined ? "on" : await ask(table.under_way);
  if (choice === "again") table = await post(`${url}?again=true`, {});
  if (choice) location.assign(`/tables/${table.id}`);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[data-scenario], button[data-scenario]");
  if (!control) return;
  event.preventDefault();
  attempt(control, () => start(control.dataset));
});
