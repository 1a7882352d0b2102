// Shows the map that the server makes of a file, and asks again if another property is to name it.

import { explain, post } from "../common/net.js";

export class MapPreview {
  /** `shown` is told each answer, or null while there is none. */
  constructor(element, shown = () => {}) {
    Object.assign(this, { element, shown });
    element.addEventListener("change", ({ target }) => this.read(this.file, target.value).catch(() => {}));
  }

  /** Gives the server's answer, which `answer` keeps. Its `map` is null until a property is chosen. */
  read(file, nameBy = "") {
    Object.assign(this, { file, nameBy });
    const asked = (this.answer = post(`/files/map${nameBy ? `?${new URLSearchParams({ name_by: nameBy })}` : ""}`, file));
    if (!nameBy) this.element.replaceChildren();
    this.say("note", "Reading the map…");
    this.element.ariaBusy = "true";
    this.shown(null);
    const ifLatest = (show) => (result) => {
      if (asked !== this.answer) return;
      this.element.ariaBusy = "false";
      show(result);
    };
    asked.then(ifLatest((answer) => this.show(answer)), ifLatest((error) => this.say("refusal", explain(error))));
    return asked;
  }

  show(answer) {
    const focused = this.element.contains(document.activeElement);
    this.element.innerHTML = answer.html;
    if (focused) this.element.querySelector("select")?.focus();
    this.shown(answer);
  }

  say(className, textContent) {
    this.element.querySelector(":scope > p")?.remove();
    this.element.append(Object.assign(document.createElement("p"), { className, textContent }));
  }

  clear() {
    this.file = this.answer = null;
    this.element.ariaBusy = "false";
    this.element.replaceChildren();
  }
}
