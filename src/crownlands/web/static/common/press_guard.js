// Keeps a press that was meant for one control from landing on another that cannot be undone.
// Such a control ignores a press in two cases: it has only just taken that spot or key, or the
// press repeats the one before. A press aimed anywhere else works at once, so quick play is free.

import { answerTo, notify, withdraw } from "./net.js";

/** Milliseconds that a person needs to notice a change, and hold back a press. */
const REACTION = 700;
/** Milliseconds after which someone who keeps pressing a control, and is told why not, must mean it. */
const INSISTING = 2000;
/** Pixels by which the second tap of a double tap may stray. */
const STRAY = 32;

const CONTROLS = "button, a, summary, label, input, select, textarea";
// A control that asks first is harmless itself: the answer is what cannot be undone.
const FINAL = ":is([data-moves], [data-act], [data-again], [data-alone], [data-final]):not([data-safe], [data-sure])";

const onShow = (selector) =>
  [...(document.querySelector(":modal") ?? document).querySelectorAll(selector)].filter((each) => each.getClientRects().length);

/** The control that a key presses. G presses the gold one. */
export const keyed = (key) => onShow(key === "g" ? "main .primary, main .suggested" : `[data-key="${CSS.escape(key)}"]`)[0];

/** A key as `data-key` has it. */
export const keyName = ({ key = "" }) => (key.length === 1 ? key.toLowerCase().replace("=", "+") : key);

/** What tells one control from another, since an update may reuse an element. */
export const identity = ({ id, textContent, dataset }) => id || `${textContent} ${dataset.fields ?? dataset.moves}`;

/** The controls as they stood before each recent change. A page that has just opened had none. */
let layouts = [{ until: performance.now(), opening: true, controls: [] }];
let updating = false;
let press = {};
let previous = {};
let warning;

document.addEventListener("updating", () => {
  if (updating) return;
  updating = true;
  const gold = keyed("g");
  const describe = (each) => ({ name: identity(each), box: each.getBoundingClientRect(), gold: each === gold });
  const layout = { until: performance.now(), controls: onShow(CONTROLS).map(describe) };
  layouts = [...layouts.filter(({ until }) => layout.until - until < REACTION), layout];
  queueMicrotask(() => (updating = false));
});

/** The latest update brought another question, so even a control that looks the same is new. */
export function questionChanged() {
  layouts.at(-1).stale = true;
}

/** Waits for what the latest press does. Until that has been seen, the same press is a repeat. */
export async function answering(action) {
  await action;
  // Any press that came meanwhile was made without seeing the answer either.
  press.at = Math.max(press.at, performance.now());
}

function meantForAnother(control, { until, opening, stale, controls }) {
  if (press.at - until >= REACTION) return false;
  if (opening) return true;
  const outdated = stale && control.matches("[data-moves]:not([data-any-time])");
  const itself = (each) => !outdated && each.name === identity(control);
  if (press.key) return !controls.some((each) => itself(each) && (press.key !== "g" || each.gold));
  const there = controls.filter(({ box }) => box.left <= press.x && press.x <= box.right && box.top <= press.y && press.y <= box.bottom);
  return there.length > 0 && !there.some(itself);
}

function repeated(control) {
  if ("repeats" in control.dataset && previous.name === identity(control) && previous.refusedSince === undefined) return false;
  const same = press.key ? press.key === previous.key : Math.hypot(press.x - previous.x, press.y - previous.y) < STRAY;
  return press.held || (same && press.at - previous.at < REACTION && press.at - (previous.refusedSince ?? press.at) < INSISTING);
}

function begin(next) {
  [previous, press] = [press, next];
}

document.addEventListener("keydown", (event) => begin({ key: keyName(event), held: event.repeat, at: event.timeStamp }), true);

document.addEventListener(
  "click",
  (event) => {
    if (event.detail) begin({ x: event.clientX, y: event.clientY, at: event.timeStamp });
    // A screen reader clicks with neither a key nor a pointer.
    else if (event.isTrusted && (press.name || !["Enter", " "].includes(press.key))) begin({ key: "Enter", at: event.timeStamp });
    const control = event.target.closest(CONTROLS) ?? event.target;
    press.name = identity(control);
    const refused = control.matches(FINAL) && (repeated(control) || layouts.some((layout) => meantForAnother(control, layout)));
    if (!refused) return void (warning && withdraw(warning));
    press.refusedSince = (press.at - previous.at < REACTION ? previous.refusedSince : undefined) ?? press.at;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.detail > 1 || press.held) return;
    warning = `“${label(control)}” was not pressed, in case you meant what was there before. Wait a moment, then press it.`;
    notify(warning);
  },
  true,
);

function label(control) {
  const words = control.cloneNode(true);
  words.querySelectorAll("kbd, .note").forEach((each) => each.remove());
  return control.ariaLabel ?? words.textContent.trim().replace(/\s+/g, " ");
}

/** Whether to go ahead. A control with `data-sure` asks first, and gives that text as the reason. */
export async function confirmed(control) {
  const { sure, sureTitle, sureYes } = control.dataset;
  if (!sure) return true;
  const dialog = document.getElementById("sure");
  dialog.querySelector("h2").textContent = sureTitle ?? `${label(control)}?`;
  dialog.querySelector("p").textContent = sure;
  dialog.querySelector("[value=yes]").textContent = sureYes ?? "Go ahead";
  return Boolean(await answerTo(dialog));
}
