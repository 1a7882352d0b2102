// What has been entered in a table's forms. It outlives updates, refusals and reloads, and a
// table's tabs share it. The page may give a form a draft to begin with, as `data-seed`, and list
// the drafts that are of no more use, as `data-spent`.

import { recall, remember } from "../common/settings.js";

/** Far more than the forms that can be in use at once, at a table of eight at one screen. */
const KEPT = 100;

export class Drafts {
  constructor(table) {
    this.name = `drafts ${table}`;
    this.all = recall(this.name, {});
    // Else this tab's next write would undo another's.
    addEventListener("storage", ({ key }) => key?.endsWith(this.name) && (this.all = recall(this.name, {})));
    addEventListener("pageshow", () => (this.all = recall(this.name, this.all)));
    // The server drew this page without seeing the drafts, so one that exists comes first.
    this.#seed((draft) => !(draft in this.all));
  }

  /** Merges fields into the draft of the form that holds this control, or with `data-clears`, replaces it. */
  write(control, fields) {
    const { draft } = control.closest("[data-draft]").dataset;
    this.#put(draft, { ...(control.dataset.clears !== draft && this.all[draft]), ...fields });
  }

  clear(...drafts) {
    this.#keep(Object.entries(this.all).filter(([key]) => !drafts.includes(key)));
  }

  /** Does as a new page asks, and puts back what was typed since it was asked for. */
  fill() {
    this.#seed(() => true);
    for (const { dataset } of document.querySelectorAll("[data-spent]")) this.clear(...JSON.parse(dataset.spent));
    for (const control of document.querySelectorAll("[data-draft] :is(input, textarea)[name]")) {
      const value = this.all[control.closest("[data-draft]").dataset.draft]?.[control.name];
      if (value !== undefined && control.value !== value) control.value = value;
    }
  }

  #seed(wanted) {
    for (const { dataset } of document.querySelectorAll("[data-draft][data-seed]")) {
      if (wanted(dataset.draft)) this.#put(dataset.draft, JSON.parse(dataset.seed));
    }
  }

  #put(draft, fields) {
    this.#keep([...Object.entries(this.all).filter(([key]) => key !== draft), [draft, fields]]);
  }

  #keep(entries) {
    this.all = Object.fromEntries(entries.slice(-KEPT));
    remember(this.name, entries.length ? this.all : null);
  }
}
