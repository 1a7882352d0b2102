// The map editor. The server makes and draws each change; the page keeps earlier maps, to undo.

import { Camera } from "../map/camera.js";
import { update } from "../common/morph.js";
import { attempt, explain, notify, post, postOnce } from "../common/net.js";
import { withConfirmation } from "./confirming.js";
import { Brush } from "./map_brush.js";
import { converted } from "./map_import.js";
import * as tab from "./tab.js";

const CRAMPED = 0.45; // the zoom below which the markers of one Province overlap

const home = `/workshop/${document.body.dataset.game}`;
const byId = (id) => document.getElementById(id);
const canvas = document.querySelector(".map");
const camera = new Camera(canvas);
const brush = new Brush(canvas, (terrain, provinces) => inTurn(() => send("edit", { do: "paint", terrain, provinces })));
const waiting = [];
const kept = { undo: [], redo: [] };
let map = JSON.parse(byId("editor").dataset.map);
let busy = false;
let generated = null;

const spotOf = ({ dataset }) => [Number(dataset.x), Number(dataset.y)];

function changed(before) {
  if (JSON.stringify(map) === JSON.stringify(before)) return;
  kept.undo.push(before);
  kept.redo.length = 0;
}

/** Asks the server, shows its answer, and gives whether there was one. `keep` is given the map that this replaces. */
async function send(route, fields, keep = changed) {
  if (busy) return false;
  busy = true;
  document.body.ariaBusy = "true";
  try {
    const shown = JSON.stringify(map);
    const body = fields instanceof Blob ? fields : { ...fields, shown, ...(route === "generate" && { again: shown === generated }) };
    const answer = await tab.inTab((query) => post(`${home}/map/${route}?${query}&${new URLSearchParams({ brush: brush.terrain ?? "" })}`, body));
    if (!answer) return false;
    const before = map;
    map = answer.map;
    if (route === "generate") generated = JSON.stringify(map);
    keep(before);
    redraw(answer.regions, before);
    return true;
  } catch (error) {
    notify(explain(error));
    brush.drop();
    return false;
  } finally {
    busy = false;
    document.body.ariaBusy = "false";
    for (const [id, stack] of Object.entries(kept)) byId(id).ariaDisabled = String(!stack.length);
    while (!busy && waiting.length) waiting.shift()();
    if (!busy) brush.chosen = null;
  }
}

/** A painter is quicker than the server, so what they do waits for the answer that is on its way. */
function inTurn(action) {
  if (busy && brush.terrain) waiting.push(action);
  else action();
}

function travel(from, to) {
  if (!from.length) return;
  send("restore", new Blob([JSON.stringify(from.at(-1))]), (before) => {
    from.pop();
    to.push(before);
  });
}

function redraw(regions, before) {
  const focused = document.activeElement;
  const onMap = canvas.contains(focused);
  byId("notice").replaceChildren();
  const name = byId("map-name");
  const [typed, given] = [name.value, name.defaultValue];
  const height = canvas.clientHeight;
  regions.forEach(update);
  if (canvas.clientHeight !== height && !camera.moved) camera.fit(false);
  // A name that was typed but not yet saved outlasts edits to the map.
  if (name.defaultValue === given) name.value = typed;
  camera.pin();
  follow(before.geometry, map.geometry);
  const sites = [...canvas.querySelectorAll(".site")];
  const chosen = canvas.querySelector("[aria-current=true]");
  if (sites.length) showAll(sites.map(spotOf));
  else if (canvas.querySelector(".joins")) camera.fit();
  else if (chosen) reach([chosen, ...canvas.querySelectorAll(".token")].map(spotOf));
  // Pins change their meaning with the map, so the focus goes to where work goes on.
  const moves = focused.id === "join" || (onMap && !brush.terrain) || !focused.isConnected;
  const next = sites[0] ?? (moves ? (chosen ?? document.querySelector(".brush[aria-pressed=true]") ?? byId("tool")) : null);
  next?.focus({ preventScroll: true });
  if (focused.id === "join") canvas.scrollIntoView({ block: "nearest" });
}

/** New land can move the page's corner. The view moves with it, so that the rest stays still. */
function follow(before, after) {
  Object.assign(camera, { width: after.width, height: after.height });
  const shifts = Object.entries(after.centres)
    .filter(([name]) => Object.hasOwn(before.centres, name))
    .map(([name, [x, y]]) => `${x - before.centres[name][0]} ${y - before.centres[name][1]}`);
  const usual = shifts.find((shift) => 2 * shifts.filter((other) => other === shift).length > Object.keys(after.centres).length);
  if (!usual) return camera.fit(false);
  const [dx, dy] = usual.split(" ").map(Number);
  const { x, y, zoom } = camera.goal ?? camera.at;
  camera.go({ x: x - dx * zoom, y: y - dy * zoom, zoom }, false);
}

/** The view stays where it is, unless these spots are out of sight or too close to tell apart. */
function reach(spots) {
  const [{ x, y, zoom }, { width, height }] = [camera.at, camera.clear];
  const within = (place, size) => place > 10 && place < size - 10;
  const seen = spots.every(([u, v]) => within(x + u * zoom, width) && within(y + v * zoom, height));
  if (!seen || zoom < CRAMPED) camera.reveal(spots);
}

function showAll(spots) {
  const [xs, ys] = [spots.map(([x]) => x), spots.map(([, y]) => y)];
  const [x0, x1, y0, y1] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const { width, height } = camera.clear;
  const zoom = Math.min(camera.at.zoom, (width - 50) / (x1 - x0), (height - 60) / (y1 - y0));
  camera.go(camera.centredOn((x0 + x1) / 2, (y0 + y1) / 2, zoom), true);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[data-after]");
  if (link) return tab.follow(event, link, () => send("keep", {}));
  const ground = target.closest("[data-for]");
  const button = ground ? byId(ground.dataset.for) : target.closest("button");
  if (!button) return;
  const { route, fields, zoom, order, playtest } = button.dataset;
  if (button.matches(".brush")) choose(button);
  else if (route) inTurn(() => send(route, JSON.parse(fields)));
  else if (zoom !== undefined) zoom ? camera.zoomBy(Number(zoom), null, null, true) : camera.fit();
  else if (button.id === "undo") inTurn(() => travel(kept.undo, kept.redo));
  else if (button.id === "redo") inTurn(() => travel(kept.redo, kept.undo));
  else if (button.id === "import") byId("file").click();
  else if (order || playtest) attempt(button, () => start(button));
});

/** The next stroke may begin before the server has answered, so the page keeps the choice too. */
function choose({ dataset: { terrain } }) {
  brush.chosen = terrain;
  inTurn(() => send("select", { brush: terrain }));
}

/** Begins a game or a playtest. Keeping the map first also fetches the rules as they are by now. */
async function start({ id }) {
  if (!(await send("keep", {}))) return;
  const { order, playtest } = byId(id).dataset;
  if (order === "null") notify("Mend the errors in your rules first.");
  else if (order) location.assign(`/tables/${(await postOnce("/api/tables", { ...JSON.parse(order), map })).id}`);
  else {
    const started = await withConfirmation((query) => post(`${home}/playtests?${query}`, JSON.parse(playtest)));
    if (started) location.assign(started.address);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.closest("dialog")) return;
  event.preventDefault();
  const typed = [...form.querySelectorAll("[name]")].map((field) => [field.name, field.matches("[type=number], [data-number]") ? parseFloat(field.value) : field.value]);
  send(form.dataset.route, { ...JSON.parse(form.dataset.fields ?? "{}"), ...Object.fromEntries(typed) });
});

byId("file").addEventListener("change", async ({ target }) => {
  const file = target.files.length && (await converted(target.files[0]));
  if (file) await send("import", file);
  target.value = "";
});

const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The nearest pin that lies more that way than any other. */
function towards(from, [dx, dy]) {
  const [x, y] = spotOf(from);
  const options = [...canvas.querySelectorAll(from.matches(".site") ? ".site" : ".plot")].map((pin) => {
    const [u, v] = spotOf(pin);
    return { pin, along: (u - x) * dx + (v - y) * dy, aside: Math.abs((u - x) * dy - (v - y) * dx) };
  });
  return options.filter(({ along }) => along > 0).sort((a, b) => a.along + 2 * a.aside - b.along - 2 * b.aside)[0]?.pin;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.closest("dialog")) return;
  if (key === "Escape") return (document.querySelector("[data-cancel]") ?? byId("leave"))?.click();
  if (target.matches("input, select")) return;
  if ((event.ctrlKey || event.metaKey) && key.toLowerCase() === "z") byId(event.shiftKey ? "redo" : "undo").click();
  else if (key in HEADINGS && target.matches(".pin")) towards(target, HEADINGS[key])?.focus();
  else if (/^[1-9]$/.test(key) && !event.ctrlKey && !event.metaKey && !event.altKey && byId(`brush-${key}`)) choose(byId(`brush-${key}`));
  else if (key === "F2" && byId("rename")) byId("rename").select();
  else if (key === "Delete" && target.matches("[aria-current=true].pin")) byId("remove").click();
  else return;
  event.preventDefault();
});

camera.fit(false);
camera.listen(() => brush.stroke);
