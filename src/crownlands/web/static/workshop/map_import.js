// Importing a file into the map editor. A map of another kind is shown first, with the import's notes.

import { answerTo, explain, notify } from "../common/net.js";
import { MapPreview } from "../maps/preview.js";

const dialog = document.getElementById("importing-map");
const taking = document.getElementById("take-map");
const preview = new MapPreview(dialog.querySelector(".map-preview"), (answer) => (taking.disabled = !answer?.map));

/** A file in our own form, or null if there is none or the designer does not want it. */
export async function converted(file) {
  document.body.ariaBusy = "true";
  notify("Reading the map…");
  try {
    const first = await preview.read(file).finally(() => (document.body.ariaBusy = "false"));
    if (first.map && !first.converted) return file;
    notify("");
    return (await answerTo(dialog)) ? new Blob([JSON.stringify((await preview.answer).map)]) : null;
  } catch (error) {
    notify(explain(error));
    return null;
  } finally {
    preview.clear();
  }
}
