// Linking devices: making and withdrawing this browser's link, and asking before another's is followed.

import "../common/copying.js";
import { attempt, explain, notify, post } from "../common/net.js";
import { confirmed } from "../common/press_guard.js";

const byId = (id) => document.getElementById(id);
let token;

async function ask(given) {
  token = given.split("#").pop().trim().slice(0, 200);
  try {
    const { html } = await post("/devices/ask", { token });
    if (!html) return notify("This browser has those games already.");
    byId("question").innerHTML = html;
    byId("question").hidden = false;
    byId("devices").hidden = true;
  } catch (error) {
    byId("fault").textContent = explain(error);
    byId("fault").scrollIntoView({ block: "nearest" });
  }
}

function askForAddress() {
  const { hash } = location;
  if (!hash) return;
  history.replaceState(null, "", location.pathname);
  ask(hash);
}

async function change(path, body) {
  await post(path, body);
  location.reload();
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (!button || !(await confirmed(button))) return;
  const { dataset } = button;
  if (dataset.post) attempt(button, () => change(`/devices/${dataset.post}`, { devices: JSON.parse(dataset.devices ?? "[]") }));
  else if (dataset.share) attempt(button, () => change("/sharing", { on: true, address: dataset.address }));
  else if (dataset.unfold) button.ariaExpanded = String(!byId(dataset.unfold).toggleAttribute("hidden"));
  else if ("follow" in dataset) attempt(button, () => post("/devices/follow", { token }).then(() => location.replace("/")));
});

byId("pasting").addEventListener("submit", (event) => {
  event.preventDefault();
  ask(byId("pasted").value);
});

addEventListener("hashchange", askForAddress);
askForAddress();
