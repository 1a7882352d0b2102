// Asking the advisor. Its card is written by the server, and kept only while it is open.

import { explain, post } from "./net.js";
import { settings } from "./settings.js";

export function startAdvisor(viewer) {
  const dialog = document.getElementById("advisor");
  const card = document.getElementById("counsel");
  let shown = {};
  let asked = 0;

  async function ask(alone) {
    const mine = ++asked;
    shown = {};
    card.replaceChildren(dialog.querySelector("template").content.cloneNode(true));
    if (!dialog.open) dialog.showModal();
    try {
      // Advice is for the present, so the page catches up with it first.
      if (viewer.frame.step !== viewer.frame.last) await viewer.show();
      const choice = `${viewer.choice}&hints=${Number(settings.hints)}`;
      const answer = await post(`/tables/${viewer.id}/advice`, { choice, alone });
      if (outdated(answer)) await viewer.show();
      if (mine !== asked) return;
      if (outdated(answer)) return dialog.close();
      shown = answer;
      card.innerHTML = answer.html;
      card.querySelector("#heed, [data-alone]")?.focus();
    } catch (error) {
      if (mine === asked) card.textContent = explain(error);
    }
  }

  const outdated = ({ seat, question }) => seat !== undefined && viewer.frame.questions[seat] !== question;

  document.addEventListener("click", ({ target }) => {
    const control = target.closest("#to-advisor, [data-alone]");
    if (control) ask(control.dataset.alone);
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    asked++;
    card.replaceChildren();
  });
  viewer.addEventListener("painted", () => outdated(shown) && dialog.close());
}
