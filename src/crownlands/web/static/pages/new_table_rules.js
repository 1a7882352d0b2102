// The rules on the form for a new table. The server works out which are in force.

import { post, Refusal } from "../common/net.js";

export const form = document.getElementById("new");
const game = `/games/${form.dataset.game}`;
const radios = form.elements.rules;
const controls = [...form.querySelectorAll("select[data-rule]")];
const checked = () => form.querySelector("[name=rules]:checked");
const say = (id, text) => (document.getElementById(id).textContent = text);

/** What the person has decided: whether they chose a ruleset or a map, and single rules by dotted path. */
export const decided = { ruleset: "chosen" in form.dataset, map: "chosenMap" in form.dataset, values: {} };

export function upload(name, url) {
  const [file] = form.elements[`${name}-file`].files;
  if (!file) throw new Refusal(`Choose a file for the ${name}.`);
  return post(url, file);
}

let lastAsked = 0;

/** The complete ruleset for these seats. Unless the form has changed meanwhile, it is shown too. */
export async function rulesFor(seats) {
  const asked = ++lastAsked;
  const radio = checked();
  const file = radio.value === ":file" ? await upload("rules", `${game}/ruleset`) : null;
  const answer = await post(`${game}/rules`, {
    seats,
    chosen: decided.ruleset ? (file?.changes ?? JSON.parse(radio.dataset.changes)) : null,
    carried: JSON.parse(radio.dataset.carried),
    values: decided.values,
  });
  if (asked === lastAsked) show(answer, file?.loops ?? [], seats.length);
  return answer.rules;
}

function show({ suggested, rules, notes, changed, most_seats: most, teams }, loops, seats) {
  if (!decided.ruleset && checked().dataset.changes !== "null") radios.value = suggested;
  for (const control of controls) {
    // A ruleset may leave out a rule that it does not use.
    const value = JSON.stringify(control.dataset.rule.split(".").reduce((table, key) => table?.[key], rules)) ?? control.options[0].value;
    if (![...control.options].some((option) => option.value === value)) control.add(new Option(value, value));
    control.value = value;
  }
  const name = (radio) => radio.closest("label").querySelector("b").textContent;
  const fairest = [...form.querySelectorAll("[name=rules]")].find(({ value }) => value === suggested);
  // A setting's rules are listed alone.
  const follows = !fairest || checked().dataset.changes === "null";
  const usual = seats <= form.dataset.usualSeats;
  const why = checked() !== fairest ? (follows ? "" : ", by your choice") : usual ? `, which suits ${seats} players` : "";
  const own = controls
    .filter((control) => changed.includes(control.dataset.rule))
    .map((control) => `${control.previousElementSibling.textContent}: ${control.selectedOptions[0].text.replace(/^./, (first) => first.toLowerCase())}.`);
  say("ruleset", `${name(checked())}${why}. ${own.join(" ")}`);
  say("adjusted", notes.join(" "));
  say("loops", loops.join(" "));
  const back = document.getElementById("suggested");
  back.hidden = follows || checked() === fairest || !usual;
  if (fairest) back.textContent = `Use ${name(fairest)}, which suits ${seats} players`;
  back.value = suggested;
  form.dispatchEvent(new CustomEvent("seating", { detail: { most, teams } }));
}

/** Notes what an input or a click decides. */
export function decide(target) {
  if (target.dataset.rule) decided.values[target.dataset.rule] = JSON.parse(target.value);
  if (target.name === "rules" || target.name === "rules-file") decided.ruleset = true;
  if (target.name === "map" || target.dataset.checks?.startsWith("map ")) decided.map = true;
  if (target.id === "roomier") {
    decided.ruleset = true;
    radios.value = target.value;
  }
  if (target.id === "suggested") {
    decided.ruleset = false;
    radios.value = target.value;
    checked().focus();
  }
}

/** Whether the rules cannot be known until a file is chosen. */
export const lacksFile = () => checked().value === ":file" && !form.elements["rules-file"].files.length;
