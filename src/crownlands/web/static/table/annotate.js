// Saves a form marked `data-annotate`: each field that has changed is the annotation of its name.

import { attempt, post } from "../common/net.js";
import { home } from "./page.js";

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-annotate]")) return;
  event.preventDefault();
  const changed = [...form.querySelectorAll(":is(input, textarea)[name]")].filter((field) => field.value !== field.defaultValue);
  const annotations = Object.fromEntries(changed.map(({ name, value }) => [name, value]));
  attempt(event.submitter ?? form, async () => {
    await post(`${home}/annotations`, { annotations });
    form.closest("dialog")?.close();
    form.dispatchEvent(new Event("annotated", { bubbles: true }));
  });
});
