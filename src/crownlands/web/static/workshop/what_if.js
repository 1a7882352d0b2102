// A new table that goes on from a moment of another.

import { attempt } from "../common/net.js";
import { goOn } from "./go_on.js";

const form = document.getElementById("what-if");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = [...form.querySelectorAll("[data-seat]")].map(({ dataset, value }) => [dataset.seat, value]);
  attempt(event.submitter, () => goOn(form.dataset.record, Object.fromEntries(chosen)));
});
