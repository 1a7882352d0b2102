// Shrinks text to fit its printed sheet or card. Only the browser knows its fonts, so the server cannot.

const SMALLEST = 9; // pixels, which is 6.75 points
const EASY = 12.5;
const form = document.getElementById("order");
const sheets = document.getElementById("sheets");

function spills(box) {
  const room = parseFloat(getComputedStyle(box).minHeight) || box.offsetHeight;
  return box.scrollHeight > room + 1 || box.scrollWidth > box.clientWidth + 1;
}

function fit() {
  const crowded = [...sheets.querySelectorAll("[data-fit]")].filter(spills);
  const usual = new Map(crowded.map((box) => [box, parseFloat(getComputedStyle(box).fontSize)]));
  const resize = (box, size) => box.style.setProperty("--fit", Math.min(1, size / usual.get(box)));
  let boxes = crowded;
  for (let size = Math.ceil(Math.max(0, ...usual.values())); boxes.length && size >= SMALLEST; size -= 0.25) {
    for (const box of boxes) resize(box, size);
    boxes = boxes.filter(spills);
  }
  // What must run on overleaf may as well be easy to read.
  const long = boxes.filter((box) => box.matches(".face"));
  for (const face of long) {
    resize(face, EASY);
    face.classList.add("long");
  }
  const count = document.getElementById("count");
  const leaves = sheets.querySelectorAll(".leaf").length;
  if (count) count.textContent = `${long.length ? "Over " : ""}${leaves} sheet${leaves > 1 ? "s" : ""}.`;
  sheets.classList.add("fitted");
}

form.addEventListener("change", ({ target }) => {
  form.action = `${location.pathname}#${target.id}`;
  form.submit();
});
// Going back would otherwise show the later choices beside the earlier sheets.
addEventListener("pageshow", () => form.reset());

await document.fonts.load("1em Cinzel").catch(() => {});
fit();
