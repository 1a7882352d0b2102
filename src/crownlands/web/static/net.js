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
