// The page on which guests pick their seats. It gives way to the game.

import { players } from "./players.js";
import "./seating.js";
import { stream } from "../table/stream.js";

const picking = Boolean(document.getElementById("naming"));

players.shown = "lobby";
players.reading = true;
players.addEventListener("painted", function giveWay({ detail: { before, state } }) {
  const begun = !state.gathering && (!picking || before?.gathering);
  if (begun || (picking && state.seated) || (before?.seated && !state.seated)) {
    // A second reload would cancel the first, and a busy table could put the game off for ever.
    players.removeEventListener("painted", giveWay);
    // A reload keeps the scroll, which would hide the top of the table.
    scrollTo(0, 0);
    location.reload();
  }
});
players.start();
stream.start();
