// What has been entered in a table's forms. It outlives updates, refusals and reloads.

import { recall, remember } from "./settings.js";

const KEPT = 16;

export class Drafts {
  constructor(table) {
    this.name = `drafts ${table}`;
    this.all = recall(this.name, {});
  }

  /** Merges fields into the draft of the form that holds this control. */
  write(control, fields) {
    const { draft } = control.closest("[data-draft]").dataset;
    const { [draft]: earlier, ...others } = this.all;
    this.#keep([...Object.entries(others), [draft, { ...earlier, ...fields }]]);
  }

  clear(draft) {
    this.#keep(Object.entries(this.all).filter(([key]) => key !== draft));
  }

  /** Puts back what was typed since the page was last asked for. */
  fill() {
    for (const control of document.querySelectorAll("[data-draft] :is(input, textarea)[name]")) {
      const value = this.all[control.closest("[data-draft]").dataset.draft]?.[control.name];
      if (value !== undefined && control.value !== value) control.value = value;
    }
  }

  #keep(entries) {
    this.all = Object.fromEntries(entries.slice(-KEPT));
    remember(this.name, entries.length ? this.all : null);
  }
}
