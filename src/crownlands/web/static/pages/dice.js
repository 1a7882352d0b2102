// Working out a finished game's dice again from its secret, by the method in docs/formats.md.

import { recall } from "../common/settings.js";
import { hmac, sha256 } from "./sha256.js";

const { id, hash, proof: given } = document.getElementById("proof").dataset;
const hex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");

function die(secret, number, faces) {
  const count = BigInt(faces.length);
  for (let attempt = 0; ; attempt++) {
    const value = BigInt(`0x${hex(hmac(secret, new TextEncoder().encode(`${number}:${attempt}`)).slice(0, 8))}`);
    if (value < 2n ** 64n - (2n ** 64n % count)) return faces[Number(value % count)];
  }
}

/** The verdict, and the reason for it. */
function check({ secret: written, rolls }) {
  const secret = written.match(/../g).map((pair) => parseInt(pair, 16));
  const remembered = recall(`hash /tables/${id}`);
  const no = "The dice do not check out";
  if (remembered && remembered !== hash) return [no, `When this browser first saw the table, its hash was ${remembered}.`];
  if (hex(sha256(secret)) !== hash) return [no, "The secret does not match the hash."];
  let thrown = 0;
  for (const [index, { die: faces, fell, typed }] of rolls.entries()) {
    const proved = fell.map(() => die(secret, thrown++, faces));
    if (!typed && `${proved}` !== `${fell}`) return [no, `Roll ${index + 1} shows ${fell.join(", ")}, but the secret gives ${proved.join(", ")}.`];
  }
  const typed = rolls.filter((roll) => roll.typed).length;
  const unproved = "typed in, or made before an import";
  if (typed === rolls.length) return ["These dice cannot be checked", `Nothing could be checked: ${typed ? `every roll was ${unproved}` : "no die was rolled"}.`];
  return [
    typed ? "Only some of the dice can be checked" : "The dice check out",
    `Rolls that this browser worked out again and found to match: ${rolls.length - typed}. ` +
      (typed ? `Rolls that were ${unproved}, and cannot be checked: ${typed}. ` : "") +
      (remembered ? "The hash is the one that this browser first saw. " : "") +
      `This shows that ${typed ? "the matching rolls were not" : "no die was"} altered. It cannot show that whoever runs the server never looked at the secret.`,
  ];
}

const proof = JSON.parse(given);
if (proof) [document.getElementById("verdict").textContent, document.getElementById("findings").textContent] = check(proof);
