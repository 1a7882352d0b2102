// The form for a new table, turned into the body of POST /api/tables.

import { attempt, post, Refusal } from "./net.js";

const form = document.getElementById("new");
const field = (name) => form.elements[name];

function seats() {
  return [...form.querySelectorAll("[data-seat]")]
    .map((row) => ({ name: row.querySelector("input").value.trim(), player: row.querySelector("select").value }))
    .filter(({ player }) => player !== "nobody")
    .map(({ name, player }) => (player === "person" ? { name } : { name, bot: player }));
}

function upload(name, kind) {
  const [file] = field(`${name}-file`).files;
  if (!file) throw new Refusal(`Choose the ${kind} file.`);
  return post(`/files/${kind}`, file);
}

function island() {
  const choice = field("map")?.value;
  if (choice === ":file") return upload("map", "map");
  if (choice !== ":random") return choice;
  return `random:${field("provinces").value}:${field("seed").value || Math.floor(Math.random() * 1e6)}`;
}

async function begin() {
  const dice = field("dice").value;
  const order = {
    game: form.dataset.game,
    seats: seats(),
    map: await island(),
    rules: field("rules").value === ":file" ? await upload("rules", "ruleset") : field("rules").value,
    dice,
    watcher: (dice === "watcher" && field("watcher").value.trim()) || null,
  };
  const { id } = await post("/api/tables", order);
  location.assign(`/tables/${id}${order.seats.every((seat) => seat.bot) ? "?step=0" : ""}`);
}

form.addEventListener("input", ({ target }) => {
  const [group, value] = target.dataset.checks?.split(" ") ?? [];
  if (group) field(group).value = value;
});

field("watcher").addEventListener("focus", () => {
  const people = seats().filter((seat) => !seat.bot);
  document.getElementById("people").replaceChildren(...people.map(({ name }) => new Option(name)));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, begin, (text) => (document.getElementById("problem").textContent = text));
});
