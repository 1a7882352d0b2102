// Asking before something is lost.

import { answerTo } from "../common/net.js";
import "../common/press_guard.js";

/** Whether to go ahead. With no warning, it does not ask. */
export async function confirmed(warning, yes = "Go ahead", no = "Keep it") {
  if (!warning) return true;
  const dialog = document.getElementById("confirming");
  if (dialog.open) return false;
  dialog.querySelector("p").textContent = warning;
  document.getElementById("agreeing").textContent = yes;
  document.getElementById("declining").textContent = no;
  // The page waits for the person here, and not for the server.
  const { ariaBusy } = document.body;
  document.body.ariaBusy = "false";
  const answer = await answerTo(dialog);
  document.body.ariaBusy = ariaBusy;
  return Boolean(answer);
}

/** Makes a request, given its query, again after each question of the server's. Null if declined. */
export async function withConfirmation(request, fields = {}) {
  const query = new URLSearchParams(fields);
  for (;;) {
    const answer = await request(query);
    if (!answer?.question) return answer;
    if (!(await confirmed(answer.question, answer.yes, answer.no))) return null;
    query.append("agreed", answer.token);
  }
}
