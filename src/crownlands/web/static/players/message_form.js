// The message being written. It is kept with its speaker and its recipient, so that neither a
// reload nor a change of seats can send it to anyone else.

import { deliver, notify } from "../common/net.js";
import { byId, home } from "../table/page.js";
import { recall, remember } from "../common/settings.js";

const text = byId("text");

/** `to` is a place, `holder` tells its holders apart, and `label` is how the list offered it. */
let address = recall(`address ${home}`, {});
text.value = recall(`saying ${home}`, "");

/** Both at once, or another tab's recipient could be paired with this tab's words. */
function keep() {
  remember(`saying ${home}`, text.value || null);
  remember(`address ${home}`, address.to || address.by ? address : null);
}

const isRecipient = ({ value, dataset }) => value === address.to && dataset.holder === String(address.holder);

/** Sets the lists, which the server has just drawn, to what the writer chose. */
export function showAddress() {
  const [to, by] = [byId("to"), byId("by")];
  if (by && [...by.options].some(({ value }) => value === address.by)) by.value = address.by;
  to?.querySelector("[data-gone]")?.remove();
  if (!to || !address.to) return;
  let chosen = [...to.options].find(isRecipient);
  if (!chosen) {
    chosen = new Option(`${address.label} (no longer possible)`, "gone");
    chosen.dataset.gone = "";
    to.append(chosen);
    byId("hearers").hidden = false;
  }
  chosen.selected = true;
}

text.addEventListener("input", keep);

byId("saying").addEventListener("change", ({ target }) => {
  if (target.id === "by") address = { ...address, by: target.value };
  if (target.id === "to") {
    const [{ value, dataset, textContent }] = target.selectedOptions;
    if ("gone" in dataset) return;
    address = { by: address.by, ...(value && { to: value, holder: Number(dataset.holder), label: textContent }) };
    showAddress();
  }
  keep();
});

export function whenSent(sent) {
  byId("saying").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (text.readOnly || !text.value.trim()) return;
    if (byId("to")?.querySelector("[data-gone]")) return notify("That was not sent, as it can no longer go privately to them. Choose who hears it.");
    text.readOnly = true;
    // Until the lists are drawn, the address is known only from what was kept.
    const by = byId("to") ? byId("by")?.value : address.by;
    const message = { text: text.value, to: address.to, holder: address.holder, by };
    const answer = await deliver(`${home}/players/say`, message, { waiting: "Your message is pending. Trying again…" });
    text.readOnly = false;
    if (!answer) return;
    text.value = "";
    keep();
    sent();
  });
}
