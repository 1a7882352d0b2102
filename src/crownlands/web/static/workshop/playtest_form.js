// The form for a playtest. It remembers what was last asked for, and Back finds it as it was left.

import { update } from "../common/morph.js";
import { attempt, call, explain, post } from "../common/net.js";
import { withConfirmation } from "./confirming.js";

const form = document.getElementById("playtest-form");
const fields = form.elements;
const memory = `crownlands.playtest.${document.body.dataset.game}`;
const bots = [...form.querySelectorAll("[data-bot]")];
const fair = JSON.parse(form.dataset.fair);
const { table, step } = form.dataset;
const report = (text) => (document.getElementById("problem").textContent = text);

/** What the person has chosen. Every other field follows the rules and the number of players. */
const chosen = history.state ?? remembered();
let offeredFor = fields.rules.value;
let latest = Promise.resolve();

function remembered() {
  const asked = new URLSearchParams(location.search);
  const last = Object.entries(JSON.parse(localStorage.getItem(memory) ?? "{}"));
  return Object.fromEntries(last.filter(([name]) => !asked.has(name)));
}

function fill() {
  for (const [name, value] of Object.entries(chosen)) {
    const field = fields[name];
    if (field && (!field.options || [...field.options].some((option) => option.value === value))) field.value = value;
  }
  if (!("rules" in chosen) && fields.players.value in fair) fields.rules.value = fair[fields.players.value];
  const typed = "values" in chosen && (chosen.path ?? fields.path.value) === fields.path.value;
  if (!typed) fields.values.value = fields.path.selectedOptions[0]?.dataset.hint ?? "";
  document.getElementById("comparing").hidden = fields.compare.value !== "standard";
  document.getElementById("varying").hidden = fields.compare.value !== "values";
  bots.forEach((label, index) => (label.hidden = index >= Number(fields.players.value)));
}

/** Fetches the fields that suit the chosen rules, if those on show are for others. */
async function followRules() {
  const rules = fields.rules.value;
  if (rules === offeredFor) return;
  document.body.ariaBusy = "true";
  try {
    const { regions } = await call(`${location.pathname}/fields?${new URLSearchParams({ rules, ...(table && { table, step }) })}`);
    regions.forEach(update);
    offeredFor = rules;
    fill();
  } catch (error) {
    report(explain(error));
  }
  document.body.ariaBusy = "false";
}

function refresh() {
  fill();
  latest = latest.then(followRules);
}

function filledForm() {
  return {
    rules: fields.rules.value,
    map: fields.map?.value,
    compare: fields.compare.value,
    against: fields.against.value,
    path: JSON.parse(fields.path.value || "[]"),
    values: fields.values.value,
    bots: bots.filter(({ hidden }) => !hidden).map(({ control }) => control.value),
    games: Number(fields.games.value),
    seed: Number(fields.seed.value),
    ...(table && { table, step: Number(step) }),
  };
}

form.addEventListener("input", ({ target }) => {
  chosen[target.name] = target.value;
  if (target === fields.path) delete chosen.values;
  if (target === fields.values) chosen.path = fields.path.value;
  history.replaceState(chosen, "");
  const kept = Object.entries(chosen).filter(([name]) => fields[name]?.dataset && "kept" in fields[name].dataset);
  localStorage.setItem(memory, JSON.stringify(Object.fromEntries(kept)));
  if (target.type !== "number") refresh();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const start = async () => {
    await latest;
    report("");
    const started = await withConfirmation((query) => post(`${location.pathname}?${query}`, filledForm()));
    if (started) location.assign(started.address);
  };
  attempt(event.submitter, start, report);
});

refresh();
// On Back, a browser may put values into the fields after this script has run.
addEventListener("pageshow", refresh);
