// Plays a returning player what they missed, and tells the server how far they have watched.

import { call, post } from "../common/net.js";
import { body, byId, home } from "./page.js";
import { recall, remember } from "../common/settings.js";

/** The fewest milliseconds between reports, so that a live move costs the server nothing more. */
const REPORT_GAP = 10_000;

export function startCatchUp(liveTable) {
  const { missed } = liveTable.frame;
  if (missed === undefined) return;
  let looked, reported, timer;
  let seenNotes = missed?.notes ?? liveTable.frame.notes;

  function report() {
    clearTimeout(timer);
    timer = null;
    if (!looked || JSON.stringify(looked) === reported) return;
    reported = JSON.stringify(looked);
    navigator.sendBeacon(`${home}/looked`, reported);
  }

  function look() {
    if (document.hidden) return;
    const { step, notes, version } = liveTable.frame;
    looked = { step, notes, version };
    remember(`looked ${home}`, looked);
    timer ??= setTimeout(report, REPORT_GAP);
  }

  /** Notes, such as a skipped turn, are not played, so they are listed at the end. */
  async function finish() {
    body.removeAttribute("data-catching-up");
    report();
    const { last, notes } = liveTable.frame;
    if (seenNotes >= notes) return;
    const query = new URLSearchParams({ step: last, notes: seenNotes });
    seenNotes = notes;
    const { html } = await call(`${home}/since?${query}`).catch(() => ({}));
    if (!html) return;
    byId("since").querySelector(".said").innerHTML = html;
    byId("since").showModal();
  }

  /** A tab that is shown again asks first, as its player may have watched on another device. */
  async function resume() {
    if (!liveTable.behind) return look();
    liveTable.pause();
    const { step, notes } = liveTable.frame;
    const found = await post(`${home}/looked`, { step, notes }).catch(() => null);
    body.toggleAttribute("data-catching-up", Boolean(found?.stops.length));
    seenNotes = Infinity;
    liveTable.playThrough(found?.stops ?? [], found?.step);
  }

  liveTable.addEventListener("painted", () => {
    look();
    if ("catchingUp" in body.dataset && !liveTable.stops.length) finish();
  });
  document.addEventListener("visibilitychange", () => (document.hidden ? report() : resume()));
  addEventListener("pagehide", report);
  // Ahead of the page that the link leads to, as Home would mark what was just seen as news.
  document.addEventListener("pointerdown", ({ target }) => target.closest("a[href]") && report());

  // On a reload, the page is drawn before the last report arrives.
  const here = recall(`looked ${home}`);
  const stands = here?.notes === liveTable.frame.notes;
  if (stands && here.step >= liveTable.frame.last) seenNotes = here.notes;
  look();
  body.toggleAttribute("data-catching-up", Boolean(missed?.stops.length));
  if (missed?.stops.length) liveTable.playThrough(missed.stops, stands ? here.step : 0);
  else finish();
}
