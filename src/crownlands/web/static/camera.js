// Panning and zooming a map by mouse, touch and keys. Pins keep their size as it zooms.

const READABLE = 0.8; // the zoom at which full-sized pieces no longer crowd each other
const CLOSEST = 2.5;
const DRAG = 6;

export class Camera {
  constructor(map) {
    this.map = map;
    this.width = Number(map.dataset.width);
    this.height = Number(map.dataset.height);
    this.at = { x: 0, y: 0, zoom: 1 };
    this.pin();
  }

  /** Puts each pin where its data says. */
  pin() {
    for (const pin of this.map.querySelectorAll(".pin")) {
      pin.style.setProperty("--x", pin.dataset.x);
      pin.style.setProperty("--y", pin.dataset.y);
    }
  }

  /** The part of the map that no card covers. */
  get clear() {
    const box = this.map.getBoundingClientRect();
    const area = { left: 0, top: 0, right: box.width, bottom: box.height };
    for (const card of document.querySelectorAll("[data-covers]")) {
      const { left, top, bottom, width } = card.getBoundingClientRect();
      const across = width > box.width * 0.7;
      if (across && top - box.top < 20 && bottom < box.bottom - 60) area.top = Math.max(area.top, bottom - box.top);
      else if (across) area.bottom = Math.min(area.bottom, top - box.top);
      else if (left - box.left > box.width * 0.4) area.right = Math.min(area.right, left - box.left);
    }
    return { ...area, width: area.right - area.left, height: area.bottom - area.top };
  }

  get widest() {
    const { width, height } = this.clear;
    return Math.max(0.05, Math.min((width - 16) / this.width, (height - 50) / this.height, 1.4));
  }

  centredOn(x, y, zoom) {
    const { left, top, width, height } = this.clear;
    return { x: left + width / 2 - x * zoom, y: top + height / 2 - y * zoom, zoom };
  }

  fit(glide = true) {
    this.moved = false;
    // A little low, to leave room for the prompt.
    this.go(this.centredOn(this.width / 2, this.height / 2 - 16 / this.widest, this.widest), glide);
  }

  /** Brings points into view, close enough to read, unless they already are. */
  reveal(points, glide = true) {
    if (!points.length) return;
    const { left, top, right, bottom, width, height } = this.clear;
    const now = this.goal ?? this.at;
    const inside = points.every(([x, y]) => {
      const [u, v] = [now.x + x * now.zoom, now.y + y * now.zoom];
      return u > left + 44 && u < right - 44 && v > top + 34 && v < bottom - 34;
    });
    const legible = now.zoom >= 0.58;
    if (inside && legible) return;
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [x0, x1, y0, y1] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const room = Math.min((width - 96) / (x1 - x0 || 1), (height - 76) / (y1 - y0 || 1));
    const zoom = Math.max(0.3, Math.min(legible ? now.zoom : READABLE, room));
    this.moved = true;
    this.go(this.centredOn((x0 + x1) / 2, (y0 + y1) / 2, zoom), glide);
  }

  zoomBy(factor, x, y, glide = false) {
    const { left, top, width, height } = this.clear;
    [x, y] = [x ?? left + width / 2, y ?? top + height / 2];
    const from = this.goal ?? this.at;
    const zoom = Math.min(CLOSEST, Math.max(Math.min(this.widest * 0.8, from.zoom), from.zoom * factor));
    const ratio = zoom / from.zoom;
    this.moved = true;
    this.go({ x: x - (x - from.x) * ratio, y: y - (y - from.y) * ratio, zoom }, glide);
  }

  panBy(dx, dy, glide = false) {
    const { left, top, width, height } = this.clear;
    const { x, y, zoom } = (glide && this.goal) || this.at;
    const within = (value, middle, size) => Math.min(middle + 60, Math.max(middle - size * zoom - 60, value));
    this.moved = true;
    this.go({ x: within(x + dx, left + width / 2, this.width), y: within(y + dy, top + height / 2, this.height), zoom }, glide);
  }

  go(goal, glide) {
    cancelAnimationFrame(this.gliding);
    this.goal = null;
    if (!glide || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.draw(goal);
    this.goal = goal;
    const [from, start] = [this.at, performance.now()];
    const advance = (now) => {
      const t = Math.min(1, Math.max(0, now - start) / 260);
      const mix = (key) => from[key] + (goal[key] - from[key]) * t * (2 - t);
      this.draw({ x: mix("x"), y: mix("y"), zoom: mix("zoom") });
      if (t < 1) this.gliding = requestAnimationFrame(advance);
      else this.goal = null;
    };
    this.gliding = requestAnimationFrame(advance);
  }

  draw(at) {
    this.at = at;
    for (const world of this.map.querySelectorAll(".world")) {
      world.setAttribute("transform", `translate(${at.x} ${at.y}) scale(${at.zoom})`);
    }
    this.map.querySelector(".pins").style.translate = `${Math.round(at.x)}px ${Math.round(at.y)}px`;
    this.map.style.setProperty("--zoom", at.zoom);
    this.map.style.setProperty("--size", Math.min(1, Math.max(0.86, at.zoom / READABLE)));
    this.map.classList.toggle("far", at.zoom < 0.58);
    this.map.classList.toggle("distant", at.zoom < 0.26);
    this.map.classList.add("placed");
  }

  /** Lets the player move the map. */
  listen() {
    const { map } = this;
    const fingers = new Map();
    let travelled = 0;
    const local = (event) => {
      const box = map.getBoundingClientRect();
      return { x: event.clientX - box.left, y: event.clientY - box.top };
    };
    map.addEventListener("pointerdown", (event) => {
      if (!fingers.size) travelled = 0;
      if (event.button === 0) fingers.set(event.pointerId, local(event));
    });
    addEventListener("pointermove", (event) => {
      const from = fingers.get(event.pointerId);
      if (!from) return;
      const to = local(event);
      const distance = Math.hypot(to.x - from.x, to.y - from.y);
      if (travelled + distance <= DRAG) return;
      travelled += distance;
      map.classList.add("dragging");
      fingers.set(event.pointerId, to);
      this.panBy((to.x - from.x) / fingers.size, (to.y - from.y) / fingers.size);
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) {
        const gap = (finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
        this.zoomBy(gap(to) / gap(from), (to.x + other.x) / 2, (to.y + other.y) / 2);
      }
    });
    for (const kind of ["pointerup", "pointercancel"]) {
      addEventListener(kind, (event) => {
        fingers.delete(event.pointerId);
        if (!fingers.size) map.classList.remove("dragging");
      });
    }
    // The click that ends a drag chooses nothing. A click by keyboard has no detail.
    map.addEventListener("click", (event) => event.detail && travelled > DRAG && event.stopPropagation(), true);
    map.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { x, y } = local(event);
      this.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015)), x, y);
    }, { passive: false });
    map.addEventListener("focusin", ({ target }) => {
      if (target.matches(".pin:focus-visible")) this.reveal([[Number(target.dataset.x), Number(target.dataset.y)]]);
    });
    addEventListener("resize", () => this.moved || this.fit(false));
  }
}
