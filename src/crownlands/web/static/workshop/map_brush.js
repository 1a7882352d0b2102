// Painting in the map editor: turns a press or a drag into the Provinces that it passed over.

const STRIDE = 6; // pixels between the points of a quick drag that are tested for land

export class Brush {
  /** `paint` is given each finished stroke's terrain and Provinces. */
  constructor(map, paint) {
    this.map = map;
    this.stroke = null;
    this.chosen = null;
    map.addEventListener("pointerdown", (event) => {
      // A second finger makes it a pinch, and a press at sea is left to the camera.
      if (this.stroke) return this.drop();
      if (!this.terrain || event.button || !event.isPrimary || !this.pinAt(event.x, event.y)) return;
      this.stroke = { terrain: this.terrain, pins: new Set(), x: event.x, y: event.y };
      this.reach(event);
    });
    addEventListener("pointermove", (event) => this.stroke && this.reach(event));
    addEventListener("pointercancel", () => this.drop());
    addEventListener("pointerup", () => {
      const { stroke } = this;
      this.stroke = null;
      if (stroke) paint(stroke.terrain, [...stroke.pins].map((pin) => pin.dataset.province));
    });
    // A click by keyboard has no detail, and no pointer went before it.
    map.addEventListener("click", ({ target, detail }) => {
      const province = target.closest(".plot")?.dataset.province;
      if (this.terrain && province && !detail) paint(this.terrain, [province]);
    });
  }

  /** The terrain that is being painted, if any. */
  get terrain() {
    return this.chosen ?? document.querySelector(".brush[aria-pressed=true]")?.dataset.terrain;
  }

  pinAt(x, y) {
    const under = document.elementFromPoint(x, y);
    return under?.closest(".plot") ?? document.getElementById(under?.dataset.for);
  }

  reach({ x, y }) {
    const { stroke } = this;
    const steps = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / STRIDE) || 1;
    for (let step = 1; step <= steps; step++) {
      const pin = this.pinAt(stroke.x + ((x - stroke.x) * step) / steps, stroke.y + ((y - stroke.y) * step) / steps);
      if (!pin) continue;
      stroke.pins.add(pin);
      this.map.querySelector(`[data-for="${pin.id}"]`).classList.add("stroked");
    }
    Object.assign(stroke, { x, y });
  }

  drop() {
    this.stroke = null;
    for (const ground of this.map.querySelectorAll(".stroked")) ground.classList.remove("stroked");
  }
}
