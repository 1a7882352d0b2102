// The form for a playtest. It remembers what was last asked for.

import { attempt, post } from "../net.js";

const form = document.getElementById("order");
const fields = form.elements;
const memory = `crownlands.playtest.${document.body.dataset.game}`;
const kept = [...form.querySelectorAll("[data-kept]")];
const bots = [...form.querySelectorAll("[data-bot]")];

function recall() {
  const asked = new URLSearchParams(location.search);
  const last = JSON.parse(localStorage.getItem(memory) ?? "{}");
  for (const field of kept.filter(({ name }) => name in last && !asked.has(name))) {
    if (!field.options || [...field.options].some(({ value }) => value === last[field.name])) field.value = last[field.name];
  }
}

function tidy() {
  document.getElementById("varying").hidden = fields.compare.value !== "values";
  bots.forEach((label, index) => (label.hidden = index >= Number(fields.players.value)));
}

const suggest = () => (fields.values.value = fields.path.selectedOptions[0]?.dataset.hint ?? "");

function order() {
  const { table, step } = form.dataset;
  return {
    rules: fields.rules.value,
    map: fields.map?.value,
    compare: fields.compare.value,
    path: JSON.parse(fields.path.value || "[]"),
    values: fields.values.value,
    bots: bots.filter(({ hidden }) => !hidden).map(({ control }) => control.value),
    games: Number(fields.games.value),
    seed: Number(fields.seed.value),
    ...(table && { table, step: Number(step) }),
  };
}

form.addEventListener("input", ({ target }) => {
  if (target === fields.path) suggest();
  tidy();
  localStorage.setItem(memory, JSON.stringify(Object.fromEntries(kept.map(({ name, value }) => [name, value]))));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const report = (text) => (document.getElementById("problem").textContent = text);
  attempt(event.submitter, async () => location.assign((await post(location.pathname, order())).address), report);
});

suggest();
recall();
tidy();
