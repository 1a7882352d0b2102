// The editors of rulesets and of scenarios. Each edit goes to the server, which keeps the draft and redraws the page.

import { update } from "../common/morph.js";
import { attempt, call, notify, persist, postOnce, Refusal } from "../common/net.js";
import { confirmed } from "./confirming.js";
import { follow, inTab } from "./tab.js";

const BATCH = 50;
const STALE = 409;
const KEEPALIVE = 15_000; // characters that surely fit the 64 KiB that a browser sends after a page has closed

const { body } = document;
const home = location.pathname;
const picker = document.getElementById("file");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Edits not yet sent, by their field, so that only the last of quick keystrokes travels. */
let waiting = null;
let queue = Promise.resolve();
let queued = 0;
let undrawn = null;
let { shown } = document.getElementById("editor").dataset;
let pressed = false;
/** The id of the value whose choices are open. The server draws only that one tray. */
let tray = "";
/** What else the page has open, which goes with each request. */
export const view = {};

function paint({ regions }) {
  const open = all("details[open]");
  const typed = all("form input[id]").map((input) => [input, input.value]);
  const focused = document.activeElement;
  if (focused.matches(":is(input, textarea)[data-path]:not([type=checkbox], [type=radio])")) typed.push([focused, focused.value]);
  regions.forEach(update);
  for (const each of open) each.open = true;
  for (const [input, value] of typed) if (input.value !== value) input.value = value;
  for (const box of all("[type=checkbox], [type=radio]")) box.checked = box.defaultChecked;
  document.dispatchEvent(new Event("painted"));
}

/** Requests go one at a time, and only the last answer is drawn. Gives whether it was accepted. */
export function send(request) {
  waiting = null;
  queued++;
  body.ariaBusy = "true";
  queue = queue.then(async () => {
    const answer = await request();
    undrawn = answer ?? undrawn;
    if (answer && answer.shown !== shown) document.dispatchEvent(new CustomEvent("changed", { detail: shown }));
    shown = answer?.shown ?? shown;
    if (undrawn && queued === 1) {
      paint(undrawn);
      undrawn = null;
    }
    body.ariaBusy = String(--queued > 0);
    return Boolean(answer);
  });
  return queue;
}

export function deliver(route, content) {
  const post = (query, extra) => {
    const sent = content instanceof Blob ? content : JSON.stringify({ ...content, ...view, tray, ...extra });
    return call(`${home}/${route}?${query}`, { method: "POST", body: sent, keepalive: route === "edits" && sent.length < KEEPALIVE });
  };
  // A large draft travels only if the server needs it, which is when another tab has changed its own.
  const sparing = (query) =>
    post(query).catch((error) => (error instanceof Refusal && error.status === STALE ? post(query, { shown }) : Promise.reject(error)));
  return inTab((query) => persist(() => (shown.length < KEEPALIVE ? post(query, { shown }) : sparing(query))));
}

/** As `send`, but a second press while the first is being answered does nothing. */
async function sendOnce(route, content) {
  if (pressed) return false;
  pressed = true;
  const accepted = await send(() => deliver(route, content));
  pressed = false;
  return accepted;
}

function type(field) {
  const given = field.matches("[data-several]")
    ? { items: all(":checked", field.closest(".fields")).map(({ value }) => value) }
    : { text: String(field.type === "checkbox" ? field.checked : field.value) };
  if (!waiting || waiting.size === BATCH) {
    const batch = new Map();
    send(() => {
      if (waiting === batch) waiting = null;
      return deliver("edits", { edits: [...batch.values()] });
    });
    waiting = batch;
  }
  waiting.set(field.dataset.path, { do: "set", path: JSON.parse(field.dataset.path), ...given });
}

/** Opens a value's tray and goes to its choices, or closes it and goes back to its blank. */
async function toggleTray(id) {
  const wanted = (tray = tray === id ? "" : id);
  await send(() => deliver("edits", { edits: [] }));
  if (tray !== wanted) return;
  const opened = document.getElementById(`${id}-tray`);
  const first = opened && (opened.querySelector(":checked") ?? opened.querySelector("input"));
  opened?.scrollIntoView({ block: "nearest" });
  (first ?? document.getElementById(`${id}-blank`))?.focus();
  if (first?.type === "number") first.select();
}

export function show(id) {
  const ends = ["-row", "-entry", "-removed", "-blank", "-diagnostic", ""];
  const place = ends.map((end) => document.getElementById(id + end)).find(Boolean);
  for (const each of all("details")) each.open ||= each.contains(place);
  (place.matches("input, select, textarea") ? place : (place.querySelector("input, select, button") ?? place)).focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
}

/** Adds an entry or renames one, and shows it under its new name. */
async function name(form, sort) {
  const section = form.closest("section");
  const known = new Set(all("details", section).map(({ id }) => id));
  const edit = { do: form.dataset.do, path: JSON.parse(form.dataset.path), text: form.elements.text.value, sort };
  if (!(await sendOnce("edits", { edits: [edit] }))) return;
  form.elements.text.value = "";
  const entry = all("details", section).find(({ id }) => !known.has(id));
  if (entry) show(entry.closest(".entry").id);
}

async function save(form) {
  if (await sendOnce("save", { name: form.elements.name.value })) form.elements.name.value = "";
}

async function play(button) {
  await queue;
  const { order } = document.getElementById("play")?.dataset ?? {};
  if (!order) return notify("Mend the errors first.");
  await attempt(button, async () => location.assign(`/tables/${(await postOnce("/api/tables", JSON.parse(order))).id}`));
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-path]:is(input, select, textarea)")) type(target);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.closest("dialog")) return;
  event.preventDefault();
  if (form.id === "saving") save(form);
  else name(form, event.submitter.value);
});

document.addEventListener("click", async (event) => {
  const control = event.target.closest("button, a");
  if (!control) return;
  const { edit, route, fields, order, confirm } = control.dataset;
  if (control.dataset.show) {
    event.preventDefault();
    show(control.dataset.show);
  } else if (control.dataset.tray) toggleTray(control.dataset.tray);
  else if ("after" in control.dataset) follow(event, control, () => send(() => deliver("edits", { edits: [] })));
  else if (edit && (await confirmed(confirm))) send(() => deliver("edits", { edits: [JSON.parse(edit)] }));
  else if (order) play(control);
  else if (route) sendOnce(route, JSON.parse(fields));
  else if (control.id === "import") picker.click();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const finishes = key === "Escape" ? target.closest(".tray, [data-tray]") : key === "Enter" && target.matches(".tray input");
  if (!finishes || !tray) return;
  event.preventDefault();
  toggleTray(tray);
});

picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (file) await send(() => deliver("import", file));
  picker.value = "";
});

addEventListener("beforeunload", (event) => {
  if (queued > 1) event.preventDefault();
});

// On a slow link, a browser may show the fields before this script hears them.
for (const field of all(":is(input, textarea)[data-path]:not([type=checkbox], [type=radio])")) {
  if (field.value !== field.defaultValue) type(field);
}
