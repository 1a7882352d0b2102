// Adding, testing and removing a browser's alert addresses.

import { update } from "../common/morph.js";
import "../players/muting.js";
import { attempt, call, explain, notify, post } from "../common/net.js";

let polling;

function paint(answer) {
  answer.regions.forEach(update);
  if (answer.testing) poll();
  return answer;
}

function poll() {
  clearTimeout(polling);
  polling = setTimeout(() => call(`/alerts/regions${location.search}`).then(paint, (error) => notify(explain(error))), 1000);
}

const act = (action, fields) => post(`/alerts/${action}${location.search}`, fields).then(paint);
const idOf = (control) => control.closest("[data-id]").dataset.id;

async function add(form) {
  const refusal = form.querySelector(".refusal");
  refusal.textContent = "";
  const { id } = await act("add", { ...Object.fromEntries(new FormData(form)), channel: "channel" in form.dataset });
  for (const field of form.querySelectorAll(".field")) field.value = "";
  form.closest("details").open = false;
  document.querySelector(`#address-${id} button`).focus();
  await act("test", { id }).catch((error) => notify(explain(error)));
}

function showService(form) {
  for (const fields of form.querySelectorAll("fieldset")) fields.hidden = fields.disabled = fields.name !== form.elements.service.value;
  form.querySelector(".refusal").textContent = "";
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const button = form.querySelector("button");
  if (form.dataset.do === "add") attempt(button, () => add(form), (why) => (form.querySelector(".refusal").textContent = why));
  else attempt(button, () => act("confirm", { id: idOf(form), code: form.elements.code.value }));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-do]");
  if (button) attempt(button, () => act(button.dataset.do, { id: idOf(button) }));
});

document.addEventListener("change", ({ target }) => target.name === "service" && showService(target.form));

if ("testing" in document.body.dataset) poll();
