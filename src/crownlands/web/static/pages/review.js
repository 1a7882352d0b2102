// The review of a finished game: waits for what the server finds, and frames each map.

import { attempt, call, explain } from "../common/net.js";
import { Camera } from "../map/camera.js";
import { goOn } from "../workshop/go_on.js";

const CLOSEST = 0.9;

const findings = document.getElementById("findings");

function frame(map) {
  const camera = new Camera(map);
  const [left, top, right, bottom] = JSON.parse(map.dataset.frame);
  new ResizeObserver(([{ contentRect: area }]) => {
    const zoom = Math.min(CLOSEST, area.width / (right - left), area.height / (bottom - top));
    camera.draw(camera.centredOn((left + right) / 2, (top + bottom) / 2, zoom, area));
  }).observe(map);
}

async function ask() {
  try {
    findings.innerHTML = (await call(findings.dataset.from)).html;
    findings.querySelectorAll(".map").forEach(frame);
  } catch (error) {
    document.getElementById("working").textContent = explain(error);
    for (const waiting of findings.querySelectorAll("progress, .note")) waiting.hidden = true;
    document.getElementById("again").hidden = false;
  }
}

if (findings) {
  findings.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.id === "again") location.reload();
    else if (button) attempt(button, () => goOn(button.dataset.record, JSON.parse(button.dataset.bots)));
  });
  ask();
}
