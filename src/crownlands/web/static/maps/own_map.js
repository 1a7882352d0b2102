// The map file of the form for a new table. A game with no map has no such field.

import { Refusal } from "../common/net.js";
import { MapPreview } from "./preview.js";

const element = document.getElementById("own-map");
const [picker, nameBy] = ["map-file", "map-name-by"].map((name) => document.querySelector(`[name=${name}]`));
const preview = element && new MapPreview(element, () => (nameBy.value = preview.nameBy));

/** Reads the chosen file, unless it is the one on show. */
function show(property) {
  const [file] = picker.files;
  if (!file) preview.clear();
  else if (file !== preview.file) preview.read(file, property).catch(() => {});
}

picker?.addEventListener("change", () => show(""));
// By then, a form that was left has been filled again.
if (picker) addEventListener("load", () => show(nameBy.value));

/** The map on show. Throws a Refusal if there is none. */
export async function ownMap() {
  show(nameBy.value);
  if (!preview.file) throw new Refusal("Choose a file for the map.");
  // A failure may have been only the network's.
  const { map } = await preview.answer.catch(() => preview.read(preview.file, preview.nameBy));
  if (!map) throw new Refusal("Choose the property that names the map’s Provinces.");
  return map;
}
