// Asking the advisor. Its card is written by the server, and kept only while it is open.

import { explain, post } from "../common/net.js";
import { settings } from "../common/settings.js";

export function startAdvisor(liveTable) {
  const dialog = document.getElementById("advisor");
  const card = document.getElementById("advice-card");
  let shown = {};
  let asked = 0;

  async function ask(alone) {
    const mine = ++asked;
    shown = {};
    card.replaceChildren(dialog.querySelector("template").content.cloneNode(true));
    if (!dialog.open) dialog.showModal();
    try {
      // Advice is for the present, so the page catches up with it first.
      if (liveTable.frame.step !== liveTable.frame.last) await liveTable.show();
      const choice = `${liveTable.choice}&hints=${Number(settings.hints)}`;
      const answer = await post(`/tables/${liveTable.id}/advice`, { choice, alone });
      if (outdated(answer)) await liveTable.show();
      if (mine !== asked) return;
      if (outdated(answer)) return dialog.close();
      shown = answer;
      card.innerHTML = answer.html;
      card.querySelector("#follow-advice, [data-alone]")?.focus();
    } catch (error) {
      if (mine === asked) card.textContent = explain(error);
    }
  }

  const outdated = ({ seat, question }) => seat !== undefined && liveTable.frame.questions[seat] !== question;

  document.addEventListener("click", ({ target }) => {
    const control = target.closest("#to-advisor, [data-alone]");
    if (control) ask(control.dataset.alone);
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    asked++;
    card.replaceChildren();
  });
  liveTable.addEventListener("painted", () => outdated(shown) && dialog.close());
}
