// A new table that goes on from a moment of another.

import { attempt, postOnce, Refusal } from "../common/net.js";

const form = document.getElementById("what-if");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, async () => {
    const chosen = [...form.querySelectorAll("[data-seat]")];
    const bots = JSON.stringify(Object.fromEntries(chosen.map(({ dataset, value }) => [dataset.seat, value])));
    // The record goes back as it came, since JavaScript would round its largest numbers.
    const record = await fetch(form.dataset.record);
    if (!record.ok) throw new Refusal((await record.json()).detail);
    const { id } = await postOnce(`/tables?${new URLSearchParams({ bots })}`, await record.blob());
    location.assign(`/tables/${id}`);
  });
});
