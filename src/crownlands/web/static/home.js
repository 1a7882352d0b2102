// Home: starting, importing and deleting games.

import { Camera } from "./camera.js";
import { answerTo, attempt, call, post } from "./net.js";
import "./opponents.js";
import { recall, remember } from "./settings.js";

const open = ({ id }) => location.assign(`/tables/${id}`);

async function remove(button) {
  const dialog = document.getElementById("deleting");
  dialog.querySelector("bdi").textContent = button.dataset.name;
  if (!(await answerTo(dialog))) return;
  await attempt(button, async () => {
    await call(`/tables/${button.dataset.delete}`, { method: "DELETE" });
    location.reload();
  });
}

/** The bot for each seat that is to have one, or null if the player thinks better of it. */
async function chooseBots({ seats, bots }) {
  const dialog = document.getElementById("importing");
  const rows = seats.map((seat) => {
    const row = document.getElementById("imported-seat").content.firstElementChild.cloneNode(true);
    row.querySelector("b").textContent = seat;
    row.querySelector("select").insertAdjacentHTML("beforeend", bots);
    return row;
  });
  dialog.querySelector("div").replaceChildren(...rows);
  if (!(await answerTo(dialog))) return null;
  const levels = rows.map((row, index) => [seats[index], row.querySelector("select").value]);
  return Object.fromEntries(levels.filter(([, level]) => level));
}

const picker = document.getElementById("record");
const importer = document.querySelector("[data-import]");

picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (!file) return;
  await attempt(importer, async () => {
    const record = await post("/files/record", file);
    const bots = record.over ? {} : await chooseBots(record);
    if (bots) open(await post(`/tables?${new URLSearchParams({ bots: JSON.stringify(bots) })}`, file));
  });
  picker.value = "";
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button === importer) picker.click();
  else if (button?.dataset.delete) remove(button);
  else if (button?.dataset.order) attempt(button, async () => open(await post("/api/tables", orderOf(button))));
});

const orderOf = (button) => JSON.parse(button.parentElement.querySelector(".levels :checked")?.dataset.start ?? button.dataset.order);

for (const level of document.querySelectorAll(".levels input")) {
  const describe = () => (level.closest(".levels").querySelector("p").textContent = level.dataset.about);
  if (recall(level.name) === level.value) {
    level.checked = true;
    describe();
  }
  level.addEventListener("change", () => {
    remember(level.name, level.value);
    describe();
  });
}

for (const map of document.querySelectorAll(".cover .map")) {
  const camera = new Camera(map);
  const [x, y] = JSON.parse(map.dataset.centre);
  new ResizeObserver(() => camera.draw(camera.centredOn(x, y, 0.86))).observe(map);
}

async function claimOwnership() {
  const key = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (!key) return;
  history.replaceState(null, "", "/");
  await attempt(importer, async () => {
    if ((await post("/owner", key)).more) location.reload();
  });
}

addEventListener("hashchange", claimOwnership);
claimOwnership();
