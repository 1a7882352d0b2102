// Home: starting, importing and deleting games.

import { Camera } from "../map/camera.js";
import { answerTo, attempt, call, post, postOnce } from "../common/net.js";
import "../common/bot_notes.js";
import "../common/press_guard.js";
import "../common/start_scenario.js";
import "../common/times.js";
import { recall, remember } from "../common/settings.js";

const PROVINCES = 18;
const newSeed = () => Math.floor(Math.random() * 1e9);
let islandSeed = newSeed();

const open = ({ id }) => location.assign(`/tables/${id}`);

async function remove(button) {
  const { delete: id, name, episodes } = button.dataset;
  const dialog = document.getElementById(episodes ? "deleting-campaign" : "deleting");
  dialog.querySelector("bdi, b").textContent = episodes ?? name;
  if (!(await answerTo(dialog))) return;
  await attempt(button, async () => {
    await call(`/tables/${id}${episodes ? "?campaign=true" : ""}`, { method: "DELETE" });
    location.reload();
  });
}

/** Each seat's bot, or "" for a person. Null if the player thinks better of it. */
async function chooseBots({ players, bots, question }) {
  const dialog = document.getElementById("importing");
  dialog.querySelector("h2").textContent = question;
  const rows = players.map(({ name, bot, person }) => {
    const row = document.getElementById("imported-seat").content.firstElementChild.cloneNode(true);
    const select = row.querySelector("select");
    row.querySelector("b").textContent = name;
    select.options[0].text = person;
    select.insertAdjacentHTML("beforeend", bots);
    if (![...select.options].some(({ value }) => value === bot)) select.add(new Option(bot));
    select.value = bot;
    return row;
  });
  dialog.querySelector("div").replaceChildren(...rows);
  if (!(await answerTo(dialog))) return null;
  return Object.fromEntries(rows.map((row, index) => [players[index].seat, row.querySelector("select").value]));
}

const picker = document.getElementById("record");
const importer = document.querySelector("[data-import]");

picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (!file) return;
  await attempt(importer, async () => {
    const record = await post("/files/record", file);
    const bots = record.ready ? {} : await chooseBots(record);
    if (bots) open(await postOnce(`/tables?${new URLSearchParams({ bots: JSON.stringify(bots) })}`, file));
  });
  picker.value = "";
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button === importer) picker.click();
  else if (button?.dataset.decline) decline(button.dataset.decline);
  else if (button?.dataset.delete) remove(button);
  else if (button?.dataset.order) attempt(button, async () => open(await postOnce("/api/tables", orderOf(button))));
});

/** A cookie, so that the server leaves the offer out, and it never flashes by. */
function decline(cookie) {
  document.cookie = `${cookie}=1; max-age=${400 * 24 * 3600}; samesite=lax`;
  document.getElementById("offer").remove();
  document.querySelector("[data-order]").focus({ preventScroll: true });
}

function orderOf(button) {
  const card = button.closest(".game");
  const order = JSON.parse(card.querySelector(".levels :checked")?.dataset.start ?? button.dataset.order);
  const rules = card.querySelector(".editions :checked")?.dataset.rules;
  if (rules) order.rules = JSON.parse(rules);
  if (card.querySelector(".new-island :checked")) order.map = `fair:${order.seats.length}:${PROVINCES}:${islandSeed}`;
  return order;
}

/** Has the server make a card's new island now, so that the press need not wait for it. */
function prepareIsland(card) {
  if (card.querySelector(".new-island :checked")) post("/maps/prepare", orderOf(card.querySelector("[data-order]"))).catch(() => {});
}

for (const box of document.querySelectorAll(".new-island input")) {
  const card = box.closest(".game");
  box.checked = recall(box.name, false);
  box.addEventListener("change", () => remember(box.name, box.checked));
  card.addEventListener("change", ({ target }) => target.closest(".levels") || prepareIsland(card));
}

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) islandSeed = newSeed();
  document.querySelectorAll(".game").forEach(prepareIsland);
});

/** Checks the radio button if it was the last choice in its group, and calls `show` whenever it is chosen. */
function remembered(radio, show) {
  if (recall(radio.name) === radio.value) radio.checked = true;
  if (radio.checked) show();
  radio.addEventListener("change", () => {
    remember(radio.name, radio.value);
    show();
  });
}

for (const level of document.querySelectorAll(".levels input")) {
  remembered(level, () => (level.closest(".levels").querySelector("p").textContent = level.dataset.about));
}

for (const edition of document.querySelectorAll(".editions input")) {
  remembered(edition, () => {
    for (const part of edition.closest(".game").querySelectorAll("[data-edition]")) part.hidden = part.dataset.edition !== edition.value;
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
