// The form for a new table, turned into the body of POST /api/tables.

import { RESTORED, restoreForm, saveForm } from "./form_memory.js";
import { attempt, call, explain, postOnce } from "../common/net.js";
import { decide, decided, form, lacksFile, rulesFor } from "./new_table_rules.js";
import { ownMap } from "../maps/own_map.js";
import { describeBots } from "../common/bot_notes.js";
import { fillSchedule, readSchedule } from "../common/schedule.js";

const CROWD = 5;

const rows = [...form.querySelectorAll("[data-seat]")];
const report = (text) => (document.getElementById("problem").textContent = text);
const field = (name) => form.elements[name];
const usualSeats = Number(form.dataset.usualSeats);
const isUsed = (row) => row.querySelector("select").value !== "nobody";
const nameIn = (row) => row.querySelector("input").value.trim();

/** What the rules in force allow: the most seats, and the team of each seat in use. */
let seating = { most: usualSeats, teams: [] };

const setting = form.dataset.setting && JSON.parse(form.dataset.setting);

/** A seat that has a name of its own, as in a setting, keeps it, and its player goes by the typed one. */
function seatIn(row) {
  const who = row.querySelector("select").value;
  const names = row.dataset.seat ? { name: row.dataset.seat, player: nameIn(row) } : { name: nameIn(row) };
  return { ...names, ...({ person: {}, guest: { invite: true }, gm: { gm: true } }[who] ?? { bot: who }) };
}

const seats = () => rows.filter(isUsed).map(seatIn);

/** The form offers a time limit only with friends online. */
const limit = () => (seats().some((seat) => seat.invite) && field("limit")?.value) || "0";

/** Says who is with whom, and when the table is full. A table that needs neither shows neither. */
function showSeating() {
  const used = rows.filter(isUsed);
  const { most, teams } = seating;
  const teamOf = (row) => teams[used.indexOf(row)];
  for (const row of rows) {
    const note = row.querySelector("[data-team]");
    const allies = used.filter((other) => other !== row && teamOf(other) === teamOf(row));
    const names = new Intl.ListFormat("en-GB").format(allies.map((ally) => `\u2068${nameIn(ally)}\u2069`));
    note.hidden = !teamOf(row);
    note.textContent = note.hidden ? "" : `Team ${teamOf(row)}, ${names ? `with ${names}` : "alone"}`;
  }
  const choice = document.getElementById("teams");
  if (choice) choice.hidden = choice.querySelector("select").value === "0" && (used.length < 3 || most <= usualSeats);

  const full = document.getElementById("full");
  const roomier = document.getElementById("roomier");
  const hasRoomier = roomier?.dataset.seats > most;
  const over = used.length > most;
  if (roomier) roomier.hidden = !hasRoomier;
  full.hidden = !(over || (used.length === most && hasRoomier));
  full.firstElementChild.textContent = `These rules seat ${most} at most${over ? `, and you have ${used.length}` : ""}.`;
  full.classList.toggle("caution", over);
}

/** Offers the large island under rules that seat a crowd, and takes it for one unless a map was chosen. */
function suitIsland() {
  const large = document.getElementById("large-island");
  if (!large) return;
  const radio = large.querySelector("input");
  if (!decided.map) (rows.filter(isUsed).length >= CROWD ? radio : field("map")[0]).checked = true;
  large.hidden = seating.most < CROWD && !radio.checked;
}

/** Shows the seats in use and one more if the rules have room. */
function tidySeats() {
  const used = rows.map(isUsed);
  const spare = used.filter(Boolean).length < seating.most ? 1 : 0;
  // Someone who leaves a campaign keeps their row, as does a setting's country, so the spare one comes after it.
  const last = rows.findLastIndex((row, index) => used[index] || row.dataset.seat || row.querySelector("input").readOnly);
  rows.forEach((row, index) => (row.hidden = index > last + spare));
  if (field("friends")) field("friends").value = seats().some((seat) => seat.invite) ? "guest" : "person";
  if (field("schedule")) field("schedule").disabled = limit() !== "fixed";
  showSeating();
  suitIsland();
}

/** Makes everyone but the first person a guest, or brings the guests to this screen. */
function moveFriends(where) {
  const players = [...field("player")];
  const host = players.find(({ value }) => value === "person");
  const friends = players.filter((each) => each !== host && ["person", "guest"].includes(each.value));
  // In a setting, a friend takes a country from the computer.
  const spare = players.filter((each) => each !== host && (setting || each.value === "nobody")).slice(0, 1);
  for (const each of friends.length ? friends : spare) each.value = where;
}

function island() {
  const choice = field("map")?.value;
  if (choice === ":file") return ownMap();
  if (choice === ":saved") return call(form.querySelector("[name=map]:checked").dataset.url);
  if (choice !== ":random") return choice;
  const kind = field("fair").checked ? `fair:${seats().length}` : "random";
  return `${kind}:${field("provinces").value}:${field("seed").value || Math.floor(Math.random() * 1e6)}`;
}

async function begin() {
  const dice = field("dice").value;
  const order = {
    game: form.dataset.game,
    seats: seats(),
    map: await island(),
    rules: await rulesFor(seats()),
    dice,
    advisor: field("advisor")?.checked ?? true,
    assist: field("assist")?.value ?? "full",
    watcher: (dice === "watcher" && field("watcher").value.trim()) || null,
    ...(limit() === "fixed" ? { schedule: readSchedule(form) } : { timer: Number(limit()) }),
    ...setting,
  };
  await saveForm(form, decided);
  const { id } = await postOnce(form.dataset.url, order);
  location.assign(`/tables/${id}${order.seats.every((seat) => seat.bot) ? "?step=0" : ""}`);
}

function showRules() {
  if (!lacksFile()) rulesFor(seats()).then(() => report(""), (error) => report(explain(error)));
}

/** The server draws the form anew, with a row for each of the setting's countries. */
function chooseSetting(menu) {
  const query = new URLSearchParams(location.search);
  query.set("setting", menu.value);
  menu.value = menu.querySelector("[selected]")?.value ?? "";
  location.assign(`?${query}`);
}

let typing;

function changed({ target, detail }) {
  if (detail === RESTORED) return;
  if (target.id === "setting") return chooseSetting(target);
  const [group, value] = target.dataset.checks?.split(" ") ?? [];
  if (group) field(group).value = value;
  decide(target);
  if (target.name === "friends") moveFriends(target.value);
  tidySeats();
  if (target.name === "limit") field("schedule").scrollIntoView({ block: "nearest" });
  if (target.matches("[name=player], [name=friends], [name^=rules], [data-rule], #suggested, #roomier")) showRules();
  // Safari refuses more than 100 changes to the history in 30 seconds.
  clearTimeout(typing);
  if (target.matches("textarea, .field:not(select)")) typing = setTimeout(saveForm, 400, form, decided);
  else saveForm(form, decided);
}

form.addEventListener("input", changed);
form.addEventListener("seating", ({ detail }) => {
  seating = detail;
  tidySeats();
});
form.addEventListener("change", () => saveForm(form, decided));
// A click on the ruleset or map that is already checked chooses it, though it changes no field.
form.addEventListener("click", (event) => event.target.matches("#suggested, #roomier, [name=rules], [name=map]") && changed(event));

// By then, a game's own script for the form is listening too.
document.addEventListener("DOMContentLoaded", () => {
  Object.assign(decided, restoreForm(form));
  tidySeats();
  describeBots();
  showRules();
});
if (field("schedule")) fillSchedule(form);
tidySeats();

field("watcher").addEventListener("focus", () => {
  const people = seats().filter((seat) => !seat.bot);
  document.getElementById("people").replaceChildren(...people.map(({ name, player }) => new Option(player ?? name)));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, begin, report);
});
