// Telling a player that it is their turn: in the tab's title, by a sound, by a notification,
// and by an alert from the server once the page is closed.

import { update } from "../common/morph.js";
import "./muting.js";
import { call, notify } from "../common/net.js";
import { recall, remember } from "../common/settings.js";

const title = document.title;
const canNotify = isSecureContext && "Notification" in window;
const table = `?table=${document.body.dataset.table}`;
let audio, notice, offeredTo;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  [659, 988].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

export function showInTitle(turn, unread) {
  document.title = `${turn ? "● Your turn · " : ""}${unread ? `(${unread}) ` : ""}${title}`;
  if (!turn) notice?.close();
}

export function alertTurn() {
  if (recall("alert sound")) chime();
  if (!recall("alert notice") || !canNotify || document.hasFocus()) return;
  try {
    notice = new Notification("Your turn", { body: title, tag: location.pathname, icon: "/static/crown.svg" });
    notice.onclick = () => window.focus();
  } catch {
    // Some phones show notifications only for installed apps.
  }
}

async function loadOffer() {
  const { html, unset, warning } = await call(`/alerts/offer${table}`);
  update(html);
  document.body.toggleAttribute("data-no-alerts", unset);
  return warning;
}

/** Fetched only at an online table, and again only if the visitor takes or leaves a place. */
export function offerAlerts({ online, seated }) {
  if (!online || offeredTo === seated) return;
  offeredTo = seated;
  loadOffer().then((warning) => warning && notify(`${warning} See the players’ panel.`), () => (offeredTo = undefined));
}

for (const box of document.querySelectorAll("[data-alert]")) {
  const kind = box.dataset.alert;
  box.disabled = kind === "notice" && !canNotify;
  box.checked = !box.disabled && recall(`alert ${kind}`, false);
  box.addEventListener("change", async () => {
    if (box.checked && kind === "sound") chime();
    if (box.checked && kind === "notice") box.checked = (await Notification.requestPermission()) === "granted";
    remember(`alert ${kind}`, box.checked);
  });
}
document.getElementById("no-notices").hidden = canNotify;

// A browser lets a page make sounds only once it has been touched.
addEventListener("pointerup", () => recall("alert sound") && (audio ??= new AudioContext()).resume());
