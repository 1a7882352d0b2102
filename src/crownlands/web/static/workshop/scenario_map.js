// The scenario editor's map: choosing a Province, or handing it to a seat with one press.

import { Camera } from "../map/camera.js";
import { deliver, send, view } from "./rules.js";

const byId = (id) => document.getElementById(id);
const camera = new Camera(document.querySelector(".map"));
let brush = "edit";

function settle() {
  const { drawn, width, height } = byId("land").dataset;
  camera.pin();
  if (byId("brush")) {
    byId("brush").value = brush;
    brush = byId("brush").value = byId("brush").selectedIndex < 0 ? "edit" : brush;
  }
  if (drawn === view.drawn) return;
  view.drawn = drawn;
  Object.assign(camera, { width: Number(width), height: Number(height) });
  camera.fit(false);
}

async function choose(province, onMap) {
  const painting = onMap && brush !== "edit" && byId("brush");
  const edits = painting ? [{ do: "set", path: ["provinces", province, "owner"], text: brush }] : [];
  view.province = province;
  await send(() => deliver("edits", { edits }));
  // On a phone the fields are below the map, so it goes to the top to leave them room.
  if (!painting) byId("setting-out").scrollIntoView({ block: matchMedia("(max-width: 700px)").matches ? "start" : "nearest" });
}

document.addEventListener("painted", settle);

document.addEventListener("input", ({ target }) => target.id === "brush" && (brush = target.value));

document.addEventListener("click", (event) => {
  const { province, zoom } = event.target.closest("[data-province], [data-zoom]")?.dataset ?? {};
  if (province !== undefined) {
    event.preventDefault();
    choose(province, Boolean(event.target.closest(".map")));
  } else if (zoom !== undefined) zoom ? camera.zoomBy(Number(zoom), null, null, true) : camera.fit();
});

settle();
camera.listen();
const { wanted } = camera.map.dataset;
if (wanted) send(() => deliver("edits", { edits: [{ do: "set", path: ["map"], text: wanted }] }));
