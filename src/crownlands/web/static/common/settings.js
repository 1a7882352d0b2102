// A player's preferences, kept in this browser.

const DEFAULTS = { hints: true, pace: "1", keys: true };

export function recall(name, fallback = null) {
  try {
    return JSON.parse(localStorage.getItem(`crownlands ${name}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`crownlands ${name}`);
    else localStorage.setItem(`crownlands ${name}`, JSON.stringify(value));
  } catch {
    // Storage may be full or forbidden. The game is on the server, so play goes on.
  }
}

/** Hints are kept for each game, as knowing one teaches nothing of another. */
const keyOf = (name) => (name === "hints" ? `hints ${document.body.dataset.game}` : name);

export const settings = Object.fromEntries(
  Object.entries(DEFAULTS).map(([name, value]) => [name, recall(keyOf(name), value)]),
);

export function bindSettings(changed) {
  for (const control of document.querySelectorAll("[data-setting]")) {
    const name = control.dataset.setting;
    const property = control.type === "checkbox" ? "checked" : "value";
    control[property] = settings[name];
    control.addEventListener("change", () => {
      settings[name] = control[property];
      remember(keyOf(name), settings[name]);
      changed();
    });
  }
}

/** After a first game, hints stay off unless the player has asked for them. */
export function stopHintsByDefault() {
  if (recall(keyOf("hints")) === null) remember(keyOf("hints"), false);
}
