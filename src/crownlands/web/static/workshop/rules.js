// The ruleset editor. Each edit goes to the server, which keeps the draft and redraws the page.

import { update } from "../morph.js";
import { attempt, call, notify, persist, post } from "../net.js";
import { confirmed } from "./confirming.js";

const BATCH = 50;

const { body } = document;
const home = `/workshop/${body.dataset.game}/rules`;
const picker = document.getElementById("file");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Edits not yet sent, by their field, so that only the last of quick keystrokes travels. */
let waiting = null;
let queue = Promise.resolve();
let queued = 0;
let undrawn = null;

function paint({ regions }) {
  const open = all("details[open]");
  const typed = all("form input[id]").map((input) => [input, input.value]);
  const focused = document.activeElement;
  if (focused.matches("input[data-path]:not([type=checkbox])")) typed.push([focused, focused.value]);
  regions.forEach(update);
  for (const each of open) each.open = true;
  for (const [input, value] of typed) if (input.value !== value) input.value = value;
  for (const box of all("[type=checkbox]")) box.checked = box.defaultChecked;
}

/** Requests go one at a time, and only the last answer is drawn. Gives whether it was accepted. */
function send(request) {
  waiting = null;
  queued++;
  body.ariaBusy = "true";
  queue = queue.then(async () => {
    const answer = await request();
    undrawn = answer ?? undrawn;
    if (undrawn && queued === 1) {
      paint(undrawn);
      undrawn = null;
    }
    body.ariaBusy = String(--queued > 0);
    return Boolean(answer);
  });
  return queue;
}

function deliver(route, content) {
  const options = { method: "POST", body: content instanceof Blob ? content : JSON.stringify(content), keepalive: route === "edits" };
  return persist(() => call(`${home}/${route}`, options));
}

function type(field) {
  const text = field.matches("[data-several]")
    ? all(":checked", field.closest(".fields")).map(({ value }) => value).join()
    : String(field.type === "checkbox" ? field.checked : field.value);
  if (!waiting || waiting.size === BATCH) {
    const batch = new Map();
    send(() => {
      if (waiting === batch) waiting = null;
      return deliver("edits", { edits: [...batch.values()] });
    });
    waiting = batch;
  }
  waiting.set(field.dataset.path, { do: "set", path: JSON.parse(field.dataset.path), text });
}

function show(id) {
  const place = ["-row", "-entry", "-removed", ""].map((end) => document.getElementById(id + end)).find(Boolean);
  const entry = place.closest("details");
  if (entry) entry.open = true;
  place.querySelector("input, select, button")?.focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
}

async function add(form, sort) {
  const known = new Set(all("details", form.closest("section")).map(({ id }) => id));
  const edit = { do: "add", path: JSON.parse(form.dataset.path), text: form.elements.text.value, sort };
  if (!(await send(() => deliver("edits", { edits: [edit] })))) return;
  form.elements.text.value = "";
  const entry = all("details", form.closest("section")).find(({ id }) => !known.has(id));
  if (entry) show(entry.id);
}

async function save(form) {
  const name = form.elements.name.value.trim();
  const other = all("[data-route=open]:not([aria-current])").some(({ dataset }) => dataset.name === `saved:${name}`);
  if (!(await confirmed(other && `Your preset “${name}” will be replaced.`))) return;
  if (await send(() => deliver("save", { name }))) form.elements.name.value = "";
}

async function play(button) {
  await queue;
  const { order } = document.getElementById("play")?.dataset ?? {};
  if (!order) return notify("Mend the errors first.");
  await attempt(button, async () => location.assign(`/tables/${(await post("/api/tables", JSON.parse(order))).id}`));
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-path]:is(input, select)")) type(target);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.closest("dialog")) return;
  event.preventDefault();
  if (form.id === "saving") save(form);
  else add(form, event.submitter.value);
});

document.addEventListener("click", async (event) => {
  const control = event.target.closest("button, a");
  if (!control) return;
  const { edit, route, name, order, confirm } = control.dataset;
  if (control.dataset.show) {
    event.preventDefault();
    show(control.dataset.show);
  } else if ("after" in control.dataset && queued) {
    event.preventDefault();
    const { href } = control;
    await queue;
    location.assign(href);
  } else if (edit) send(() => deliver("edits", { edits: [JSON.parse(edit)] }));
  else if (order) play(control);
  else if (route && (await confirmed(confirm))) send(() => deliver(route, { name }));
  else if (control.id === "import") picker.click();
});

picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (file && (await confirmed(document.getElementById("import").dataset.confirm))) await send(() => deliver("import", file));
  picker.value = "";
});

addEventListener("beforeunload", (event) => {
  if (queued > 1) event.preventDefault();
});
