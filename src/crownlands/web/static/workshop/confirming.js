// Asking before something is lost.

import { answerTo } from "../net.js";

/** Whether to go ahead. With no warning, it does not ask. */
export async function confirmed(warning) {
  if (!warning) return true;
  const dialog = document.getElementById("confirming");
  dialog.querySelector("p").textContent = warning;
  return Boolean(await answerTo(dialog));
}
