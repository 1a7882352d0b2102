// Panning and zooming a map by mouse, touch and keys. Pins keep their size as it zooms.

const READABLE = 0.8; // the zoom at which full-sized pieces no longer crowd each other
const LEGIBLE = 0.58; // below this, pieces shed their details
const ROOMY = 0.88; // from here on, there is room for markers between the pieces
const CLOSEST = 2.5;
const OPEN_SEA = 220; // the most pixels beyond the edge of the map that a revealed coast brings into view
const DRAG = 6;
const PROBE = 6; // pixels between the points at which a card is tested for land beneath it
const STEPS = Array.from({ length: 17 }, (_, index) => index * 6 - 48);

const overlap = (a, b, dx = 0, dy = 0) =>
  Math.max(0, Math.min(a.right + dx, b.right) - Math.max(a.left + dx, b.left)) *
  Math.max(0, Math.min(a.bottom + dy, b.bottom) - Math.max(a.top + dy, b.top));
const around = ({ left, top, right, bottom }, x, y = x) => ({ left: left - x, top: top - y, right: right + x, bottom: bottom + y });
const boxOf = (element) => element.getBoundingClientRect();

export class Camera {
  #largest = {};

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
    this.makeRoom();
  }

  /** Nudges each pin that yields to where it covers least. Only the screen knows how large pieces are. */
  makeRoom() {
    const { map } = this;
    const yielding = [...map.querySelectorAll("[data-yields]")];
    if (!yielding.length) return;
    const nudge = (pin, dx, dy) => {
      pin.style.setProperty("--dx", dx);
      pin.style.setProperty("--dy", dy);
      const leader = map.querySelector(`[data-leads="${pin.id}"]`);
      leader?.setAttribute("x2", Number(pin.dataset.x) + dx / this.at.zoom);
      leader?.setAttribute("y2", Number(pin.dataset.y) + dy / this.at.zoom);
    };
    for (const pin of yielding) nudge(pin, 0, 0);
    const fixed = [...document.querySelectorAll(".pin:not([data-yields]) > *, [data-obstacle]")].map(boxOf);
    const placed = [];
    for (const [pin, box] of yielding.map((pin) => [pin, around(boxOf(pin.firstElementChild), 3)])) {
      const near = fixed.filter((other) => overlap(around(box, 48), other));
      let best = { cost: Infinity };
      for (const dx of STEPS) {
        for (const dy of STEPS) {
          const covered = (others) => others.reduce((sum, other) => sum + overlap(box, other, dx, dy), 0);
          const cost = covered(near) + covered(placed) * 10 + (dx * dx + dy * dy) / 7;
          if (cost < best.cost) best = { cost, dx, dy };
        }
      }
      const { dx, dy } = best;
      nudge(pin, dx, dy);
      placed.push(around({ left: box.left + dx, top: box.top + dy, right: box.right + dx, bottom: box.bottom + dy }, 0, 4));
    }
  }

  get cards() {
    return [...document.querySelectorAll("[data-covers]")].map(boxOf).filter(({ width }) => width);
  }

  /** The part of the map that no card covers. */
  get clear() {
    const box = this.map.getBoundingClientRect();
    const area = { left: 0, top: 0, right: box.width, bottom: box.height };
    const { cards } = this;
    const beside = cards.filter(({ left }) => left - box.left > box.width * 0.38);
    area.right = Math.min(area.right, ...beside.map(({ left }) => left - box.left));
    for (const { top, bottom, width } of cards.filter((card) => !beside.includes(card))) {
      if (width < area.right * 0.9) continue;
      if (top - box.top < 20 && bottom < box.bottom - 60) area.top = Math.max(area.top, bottom - box.top);
      else area.bottom = Math.min(area.bottom, top - box.top);
    }
    return { ...area, width: area.right - area.left, height: area.bottom - area.top };
  }

  get widest() {
    return this.whole(this.clear).zoom;
  }

  /** The view that fits the whole map into an area. */
  whole(area) {
    const zoom = Math.max(0.05, Math.min((area.width - 16) / this.width, (area.height - 50) / this.height, 1.4));
    // A little low, to leave room for the prompt.
    return this.centredOn(this.width / 2, this.height / 2 - 16 / zoom, zoom, area);
  }

  /** Whether a card would lie over land, in that view. */
  hidesLand(card, { x, y, zoom }) {
    const origin = boxOf(this.map);
    const onMap = (u, v) => new DOMPoint((u - origin.left - x) / zoom, (v - origin.top - y) / zoom);
    const [from, to] = [onMap(card.left - PROBE, card.top - PROBE), onMap(card.right + PROBE, card.bottom + PROBE)];
    return [...this.map.querySelectorAll(".ground")].some((ground) => {
      const box = ground.getBBox();
      for (let u = Math.max(from.x, box.x); u <= Math.min(to.x, box.x + box.width); u += PROBE / zoom) {
        for (let v = Math.max(from.y, box.y); v <= Math.min(to.y, box.y + box.height); v += PROBE / zoom) {
          if (ground.isPointInFill(new DOMPoint(u, v))) return true;
        }
      }
      return false;
    });
  }

  /** Whether the prompt has come to lie over land that the last overview kept clear of it. */
  get promptGrew() {
    const prompt = this.#prompt();
    return Boolean(prompt) && this.hidesLand(prompt, this.goal ?? this.at);
  }

  /** The prompt's box at its largest so far, so that the map does not shift with each new hint. */
  #prompt() {
    const box = document.querySelector("[data-prompt]")?.getBoundingClientRect();
    // One that spans the map is already left out of `clear`.
    if (!box?.width || this.clear.top) return null;
    const { right = 0, bottom = 0 } = this.#largest;
    return (this.#largest = { left: box.left, top: box.top, right: Math.max(right, box.right), bottom: Math.max(bottom, box.bottom) });
  }

  /** The clear area, less as much of its top as leaves only sea under the prompt. */
  #belowPrompt() {
    const [{ clear }, prompt] = [this, this.#prompt()];
    for (let inset = 0; ; inset += PROBE) {
      const area = { ...clear, top: clear.top + inset, height: clear.height - inset };
      if (!prompt || inset > 2 * (prompt.bottom - prompt.top) || !this.hidesLand(prompt, this.whole(area))) return area;
    }
  }

  /** A view of the whole map, with only sea under the prompt and the lower left card. That folds before the map shrinks. */
  overview() {
    const corner = document.querySelector("[data-corner]");
    delete document.body.dataset.crowded;
    const clear = this.#belowPrompt();
    if (!corner?.offsetWidth || !this.hidesLand(boxOf(corner), this.whole(clear))) return this.whole(clear);
    document.body.dataset.crowded = "";
    const card = boxOf(corner);
    const giveWay = (most, without) => {
      for (let inset = 0; ; inset += 2 * PROBE) {
        const view = this.whole({ ...clear, ...without(inset) });
        if (inset > most || !this.hidesLand(card, view)) return view;
      }
    };
    const above = giveWay(card.height + 20, (inset) => ({ height: clear.height - inset }));
    const beside = giveWay(card.width + 20, (inset) => ({ left: clear.left + inset, width: clear.width - inset }));
    return beside.zoom > above.zoom ? beside : above;
  }

  centredOn(x, y, zoom, { left, top, width, height } = this.clear) {
    return { x: left + width / 2 - x * zoom, y: top + height / 2 - y * zoom, zoom };
  }

  fit(glide = true) {
    this.moved = false;
    this.go(this.overview(), glide);
  }

  /** Brings points into view, close enough to read, unless they already are. The first matters most. */
  reveal(points, glide = true) {
    if (!points.length) return;
    const { left, top, right, bottom, width, height } = this.clear;
    const now = this.goal ?? this.at;
    const [box, { cards }] = [boxOf(this.map), this];
    const inside = points.every(([x, y]) => {
      const [u, v] = [now.x + x * now.zoom, now.y + y * now.zoom];
      const spot = around({ left: box.left + u, right: box.left + u, top: box.top + v, bottom: box.top + v }, 30, 10);
      if (cards.some((card) => overlap(card, spot))) return false;
      return u > left + 44 && u < right - 44 && v > top + 34 && v < bottom - 34;
    });
    const legible = now.zoom >= LEGIBLE;
    if (inside && legible) return;
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [x0, x1, y0, y1] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const room = Math.min((width - 96) / (x1 - x0 || 1), (height - 76) / (y1 - y0 || 1));
    // Farther out, pieces would pile up; it is better that some are a drag away.
    const zoom = Math.max(LEGIBLE, Math.min(Math.max(now.zoom, READABLE), room));
    const keeping = (first, middle, range) => Math.min(first + range, Math.max(first - range, middle));
    const x = keeping(xs[0], (x0 + x1) / 2, Math.max(0, width / 2 - 70) / zoom);
    const y = keeping(ys[0], (y0 + y1) / 2, Math.max(0, height / 2 - 60) / zoom);
    const inland = (at, size, view) => {
      const margin = Math.min(size / 2, (view / 2 - OPEN_SEA) / zoom);
      return Math.min(size - margin, Math.max(margin, at));
    };
    this.moved = true;
    this.go(this.centredOn(inland(x, this.width, width), inland(y, this.height, height), zoom), glide);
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
      if (t < 1) this.gliding = requestAnimationFrame(advance);
      else this.goal = null;
      this.draw(t < 1 ? { x: mix("x"), y: mix("y"), zoom: mix("zoom") } : goal);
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
    this.map.classList.toggle("tight", at.zoom < ROOMY);
    this.map.classList.toggle("far", at.zoom < LEGIBLE);
    this.map.classList.toggle("distant", at.zoom < 0.26);
    this.map.classList.add("placed");
    if (!this.goal && at.zoom !== this.spacedAt) {
      this.spacedAt = at.zoom;
      this.makeRoom();
    }
  }

  /** Lets the player move the map, but not with a drag that `taken` says is for something else. */
  listen(taken = () => false) {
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
      if (taken()) return void fingers.set(event.pointerId, to);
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
    addEventListener("resize", () => {
      this.#largest = {};
      if (!this.moved) this.fit(false);
    });
  }
}
