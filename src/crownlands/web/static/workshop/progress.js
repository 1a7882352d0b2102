// Following playtests while any is under way, and showing a report within the page.

import { update } from "../common/morph.js";
import { attempt, call, pause, post, Refusal } from "../common/net.js";
import { confirmed } from "./confirming.js";

const busy = () => "busy" in document.getElementById("state").dataset;

async function refresh() {
  try {
    update((await call(`${location.pathname}/state`)).region);
  } catch (error) {
    // A playtest that is cancelled while it waits is gone.
    if (error instanceof Refusal && error.status === 404) location.replace(`/workshop/${document.body.dataset.game}/playtests`);
  }
}

async function follow() {
  while (busy()) {
    await pause(400);
    if (!document.hidden) await refresh();
  }
}

/** The frame is as tall as its report, and the report's games open in the whole window. */
function fit(frame) {
  const report = frame?.contentDocument;
  if (!report?.body) return;
  for (const heading of report.querySelectorAll(".bar, main > .title")) heading.remove();
  for (const link of report.querySelectorAll("a[href^='/']")) link.target = "_top";
  new ResizeObserver(() => (frame.style.height = `${report.documentElement.offsetHeight + 1}px`)).observe(report.body);
}

document.addEventListener("load", ({ target }) => target.id === "report" && fit(target), true);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-post]");
  if (!button || !(await confirmed(button.dataset.confirm))) return;
  await attempt(button, () => post(button.dataset.post, {}));
  await refresh();
});

fit(document.getElementById("report"));
follow();
