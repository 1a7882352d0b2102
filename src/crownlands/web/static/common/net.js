// Talking to the server, and telling the player when it refuses.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The JSON answer. Throws a Refusal if the server says no, and a TypeError if it is unreachable. */
export async function call(url, options = {}) {
  const response = await fetch(url, options);
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (!answer) throw new TypeError("The answer was cut off.");
  throw new Refusal(answer.detail, response.status);
}

export function post(url, body, headers = {}) {
  const plain = body instanceof Blob ? body : JSON.stringify(body);
  return call(url, { method: "POST", body: plain, headers: { "Content-Type": "application/json", ...headers } });
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
let pageKey = newKey();
// Back can revive a page whose one thing is done, and a press there asks for another.
addEventListener("pageshow", ({ persisted }) => persisted && (pageKey = newKey()));

/** For what a page does once: pressed again after a lost reply, it has no second effect. */
export function postOnce(url, body) {
  return post(url, body, { "Idempotency-Key": pageKey });
}

export function explain(error) {
  return error instanceof Refusal ? error.message : "Crownlands cannot be reached. Is it still running?";
}

let fading;

export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => notice.replaceChildren(), 3000 + 50 * text.length);
}

/** Takes a notice down early, unless another has replaced it. */
export function withdraw(text) {
  const notice = document.getElementById("notice");
  if (notice.textContent === text) notice.replaceChildren();
}

/** Runs a button's action once at a time, and shows why it failed. */
export async function attempt(button, action, report = notify) {
  if (button.disabled) return;
  button.disabled = true;
  try {
    await action();
  } catch (error) {
    report(explain(error));
  } finally {
    button.disabled = false;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const OFFLINE = "Offline. Trying again…";

// Found once, as a page that holds secrets empties itself when it is left, with requests under way.
const connection = document.getElementById("link");

/** Shows the state of the link to the server; with `only`, if that is what it now says. */
export function showConnection(text, only) {
  if (only === undefined || connection.textContent === only) connection.textContent = text;
}

/** Repeats a request until it is answered. Gives null if it is refused, or no longer wanted. */
export async function persist(request, { waiting = OFFLINE, wanted = () => true, refused = ({ message }) => notify(message) } = {}) {
  let shown, answer = null;
  for (let delay = 250; wanted(); delay = Math.min(delay * 2, 3000)) {
    try {
      answer = await request();
      break;
    } catch (error) {
      if (error instanceof Refusal && error.status < 500 && error.status !== 429) {
        refused(error);
        break;
      }
      shown = error instanceof Refusal ? `${error.message} Trying again…` : waiting;
      // That a move is pending says more than that the page is offline.
      if (shown !== OFFLINE || !connection.textContent) showConnection(shown);
      await pause(delay);
    }
  }
  if (shown) showConnection("", shown);
  return answer;
}

/** Posts until answered. Every try has the same key, so it has one effect. */
export function deliver(url, body, { key = newKey(), headers, ...options } = {}) {
  return persist(() => post(url, body, { "Idempotency-Key": key, ...headers }), options);
}

/** How to settle the question that each dialog is asking. */
const asking = new WeakMap();

/** Shows a dialog, and gives the value of the button that closed it. */
export function answerTo(dialog) {
  // A dialog tells of closing a moment later, by when it may be asking something else.
  asking.get(dialog)?.(dialog.returnValue);
  dialog.onclose = () => dialog.open || asking.get(dialog)(dialog.returnValue);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => asking.set(dialog, resolve));
}
