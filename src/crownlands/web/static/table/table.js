// Works the controls of a table's page. The server writes what each does into its data; no rule lives here.

import { startAdvisor } from "./advice.js";
import { offerBriefing } from "./briefing.js";
import { Camera } from "../map/camera.js";
import { watchCurtain } from "./curtain.js";
import { attempt, explain, notify, postOnce } from "../common/net.js";
import { byId, home } from "./page.js";
import { startPanel } from "../players/panel.js";
import { answering, confirmed, identity, keyed, keyName } from "../common/press_guard.js";
import { bindSettings, stopHintsByDefault, settings } from "../common/settings.js";
import { LiveTable } from "./live_table.js";

export const liveTable = new LiveTable();
const map = document.querySelector(".map");
const camera = map && new Camera(map);
const closeDialogs = () => document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
const shown = (selector) => [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length);

/** What a click does, by the first of these that its control has in its data. */
const ACTIONS = {
  why: notify,
  moves: (moves, { dataset }, quiet) => {
    if (!quiet) closeDialogs();
    return liveTable.send(JSON.parse(moves), { ...dataset, quiet });
  },
  set: (fields, control) => {
    liveTable.drafts.write(control, JSON.parse(fields));
    return liveTable.choose(liveTable.choice);
  },
  select: (choice) => {
    closeDialogs();
    return liveTable.choose(choice);
  },
  for: (id) => {
    closeDialogs();
    byId(id).click();
  },
  skip: () => liveTable.show(),
  onward: () => liveTable.show({ after: liveTable.frame.step }),
  step: (step) => {
    liveTable.autoplay(false);
    return liveTable.show({ step: Number(step) });
  },
  autoplay: () => liveTable.autoplay(!("playing" in document.body.dataset)),
  dialog: (id) => byId(id).showModal(),
  zoom: (factor) => (factor ? camera.zoomBy(Number(factor), null, null, true) : camera.fit()),
  rule: (_, link) => quoteRule(link).catch((error) => notify(explain(error))),
  again: (path, button) =>
    attempt(button, async () => {
      // A try that is given up is ended first, with the moves in `data-first`.
      if (button.dataset.first) await liveTable.send(JSON.parse(button.dataset.first), { quiet: true });
      location.assign(`/tables/${(await postOnce(`${home}/${path}`, {})).id}`);
    }),
};

// A link comes here only to ask first. The players' panel asks for its own buttons.
const CONTROLS = [...Object.keys(ACTIONS).map((name) => `[data-${name}]`), "a[href][data-sure]"].join();

function follow({ href, download, attributes }) {
  Object.assign(document.createElement("a"), { href }, "download" in attributes && { download }).click();
}

/** What a control would do, and in answer to which question. */
function meaning(control) {
  const { moves, select, anyTime } = control.dataset;
  return JSON.stringify([identity(control), moves, select, moves && anyTime === undefined && liveTable.question(JSON.parse(moves))]);
}

/** Asks first, if the control says to. Play may go on meanwhile, and a yes is only to what was asked. */
async function agreed(control) {
  const asked = meaning(control);
  const stands = () => control.isConnected && meaning(control) === asked;
  const withdraw = () => stands() || byId("sure").close();
  liveTable.addEventListener("painted", withdraw);
  const yes = await confirmed(control);
  liveTable.removeEventListener("painted", withdraw);
  if (!stands()) notify("The game has moved on, so nothing was done.");
  return yes && stands();
}

/** Makes the advisor's button ask first, if a form holds typed words for the same kind of move. */
async function guardTyping({ dataset }) {
  await liveTable.synced();
  const form = document.querySelector(`[data-typed-for="${CSS.escape(dataset.advises)}"]`);
  if (form) dataset.sure = form.dataset.typedLoss;
}

document.addEventListener("click", async (event) => {
  const control = event.target.closest(CONTROLS);
  if (!control || ((event.ctrlKey || event.metaKey) && !control.dataset.sure)) return;
  event.preventDefault();
  // A form's buttons are written from its draft, so they must first catch up with the typing.
  if (control.closest("[data-draft]")) await liveTable.synced();
  const name = Object.keys(ACTIONS).find((name) => name in control.dataset);
  if (!control.matches(CONTROLS) || !control.isConnected) return;
  // The second click of a double click would land on whatever the first one brought up.
  if (name === "moves" && event.detail > 1 && !("repeats" in control.dataset)) return;
  if (control.dataset.advises) await guardTyping(control);
  if (name !== "why" && control.dataset.sure && !(await agreed(control))) return;
  answering(name ? ACTIONS[name](control.dataset[name], control) : follow(control));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends]")) liveTable.send(JSON.parse(target.value), target.dataset);
  if (!target.matches("[data-choose]")) return;
  const choice = new URLSearchParams(target.dataset.choose);
  choice.set(target.name, target.value);
  liveTable.choose(choice.toString());
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-seek]")) return ACTIONS.step(target.value);
  if (!target.closest("[data-draft]")) return;
  // The options of a select with no name are each a set of fields.
  ACTIONS.set(target.name ? JSON.stringify({ [target.name]: target.value }) : target.value, target);
});

document.addEventListener("submit", (event) => {
  if (event.target.method === "get") event.preventDefault();
});

let countdown = {};

/** Presses a control with `data-wait` by itself, after that many milliseconds. */
function countDown() {
  const control = document.querySelector("[data-wait]");
  const key = control && `${liveTable.frame.step} ${control.id}`;
  if (key === countdown.key) return;
  clearInterval(countdown.timer);
  // Another player's page may get there first, which is no cause for alarm.
  const press = () => {
    if (!control.isConnected) return;
    // A player who is reading what they missed has not yet had their chance to object.
    if (!byId("since").open) ACTIONS.moves(control.dataset.moves, control, true);
  };
  countdown = { key, timer: control && setInterval(press, Number(control.dataset.wait)) };
}

const PANS = { ArrowLeft: [120, 0], ArrowRight: [-120, 0], ArrowUp: [0, 120], ArrowDown: [0, -120] };

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input") && !event.isComposing) {
    event.target.closest("[data-draft]")?.querySelector("[data-enter]")?.click();
  }
  const typing = event.target.matches("input:not([data-seek]), select, textarea") && event.key !== "Escape";
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key.length === 1 && !settings.keys) return;
  const key = keyName(event);
  const control = keyed(key);
  if (control) {
    event.preventDefault();
    if (!event.repeat || control.matches("[data-step], [data-zoom]")) control.click();
  } else if (camera && key in PANS && !event.target.closest("aside")) {
    event.preventDefault();
    camera.panBy(...PANS[key], true);
  }
});

async function quoteRule(link) {
  const book = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  const dialog = byId("rule");
  dialog.querySelector(".quoted").replaceChildren(...book.getElementById(link.hash.slice(1)).childNodes);
  for (const anchor of dialog.querySelectorAll("a")) anchor.href = link.pathname + (anchor.closest(".quoted") ? anchor.hash : link.hash);
  dialog.showModal();
}

let framed, ceiling, floor, autofocused;
let stage = stageShown();

function stageShown() {
  const { stage, sealed } = document.querySelector("[data-stage]")?.dataset ?? {};
  return `${stage} ${sealed}`;
}

/** On a page that scrolls, a new kind of question starts at the top, unless someone is typing. */
function showNewStage() {
  const before = stage;
  stage = stageShown();
  if (stage !== before && !document.activeElement.matches("textarea, input")) scrollTo(0, 0);
}

let subject;

/** A card that turns to something else starts at its top. */
function showNewSubject() {
  const card = document.querySelector("[data-subject]");
  if (card && card.dataset.subject !== subject) card.scrollTop = 0;
  subject = card?.dataset.subject;
}

/** Follows the action, but leaves the map where the player put it until there is more. */
function frameMap(glide) {
  const { frame } = map.querySelector("[data-frame]").dataset;
  camera.pin();
  // On a phone, a card that rises or a prompt that grows may cover what was in view, and one that sinks leaves room.
  const { top, bottom } = camera.clear;
  if (frame !== framed || bottom < floor || top > ceiling) camera.reveal(JSON.parse(frame), glide);
  if (!camera.moved && ((floor && bottom !== floor) || camera.promptGrew)) camera.fit(glide);
  // A lesson's words are about these points, so the room that a card leaves goes to them.
  else if (bottom > floor && byId("lesson-step")) centreOn(JSON.parse(frame), glide);
  [framed, ceiling, floor] = [frame, top, bottom];
}

function centreOn(points, glide) {
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  if (points.length) camera.go(camera.centredOn(mean(0), mean(1), (camera.goal ?? camera.at).zoom), glide);
}

let throttle;

/** Keeps a replay's place in its address, for a reload. Safari refuses to do that too often. */
function keepStepInAddress() {
  const address = new URL(location);
  address.searchParams.set("step", liveTable.frame.step);
  if (throttle || address.href === location.href) return;
  history.replaceState(null, "", address);
  throttle = setTimeout(() => {
    throttle = null;
    keepStepInAddress();
  }, 350);
}

liveTable.addEventListener("painted", ({ detail: { focused } }) => {
  if (liveTable.replay) keepStepInAddress();
  if (camera) frameMap(true);
  showNewStage();
  showNewSubject();
  countDown();
  // A scenario may be a lesson of two minutes, after which a newcomer still needs hints.
  if (liveTable.frame.over && !liveTable.replay && !byId("scenario")) stopHintsByDefault();
  const autofocus = document.querySelector("[data-autofocus]");
  if (autofocus && autofocus !== autofocused) autofocus.focus();
  else if (!focused.isConnected) shown("[data-landing]")?.focus({ preventScroll: true });
  autofocused = autofocus;
});

if (camera) {
  camera.fit(false);
  frameMap(false);
  camera.listen();
}
bindSettings(() => liveTable.choose(liveTable.choice));
if (!settings.hints || Object.keys(liveTable.drafts.all).length) liveTable.choose("");
countDown();
if (!liveTable.replay) history.replaceState(null, "", home + (new URLSearchParams(location.search).has("watch") ? "?watch=1" : ""));
watchCurtain(liveTable);
startPanel(liveTable);
startAdvisor(liveTable);
offerBriefing(liveTable);
liveTable.start();
