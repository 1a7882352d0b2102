// Opens a new table that goes on from a moment of another.

import { postOnce, Refusal } from "../common/net.js";

/** `address` gives the moment's record. `bots` has each seat's bot, or "" for a person. */
export async function goOn(address, bots) {
  // The record goes back as it came, since JavaScript would round its largest numbers.
  const record = await fetch(address);
  if (!record.ok) throw new Refusal((await record.json()).detail);
  const { id } = await postOnce(`/tables?${new URLSearchParams({ bots: JSON.stringify(bots) })}`, await record.blob());
  location.assign(`/tables/${id}`);
}
