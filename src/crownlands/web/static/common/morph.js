// Updating part of a page in place, so that focus, scrolling and typed text survive.

const HOLDS_FOCUS = Symbol("holds the focus");

export function update(html) {
  document.dispatchEvent(new Event("updating"));
  const template = document.createElement("template");
  template.innerHTML = html;
  const fresh = template.content.firstElementChild;
  morph(document.getElementById(fresh.id), fresh);
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  const value = fresh.value;
  // A field is ahead of the server until what was typed has come back as its default.
  const typing =
    old === document.activeElement && old.matches("textarea, input:not([type=range])") && old.value !== old.defaultValue;
  for (const name of old.getAttributeNames()) {
    // The server never sends a style: that one belongs to the scripts.
    // Nor does it know that the reader has unfolded something marked to stay open.
    const kept = name === "style" || (name === "open" && fresh.hasAttribute("data-stays-open"));
    if (!fresh.hasAttribute(name) && !kept) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if (!typing && old.matches("select, input, textarea") && old.value !== value) old.value = value;
}

/** Children are paired by id. One with none is still known by the focused control that it holds. */
function keying(old, fresh) {
  const focused = document.activeElement;
  const heir = focused.id && old.contains(focused) && fresh.querySelector(`#${CSS.escape(focused.id)}`);
  return (child) => child.id || (heir && (child.contains(focused) || child.contains(heir)) ? HOLDS_FOCUS : null);
}

function morphChildren(old, fresh) {
  const key = keying(old, fresh);
  const wanted = new Set([...fresh.children].map(key));
  const named = new Map();
  for (const child of [...old.children].filter(key)) {
    if (wanted.has(key(child))) named.set(key(child), child);
    else child.remove();
  }
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = key(child) ? named.get(key(child)) : next && !key(next) && next;
    if (!twin || twin.nodeName !== child.nodeName) {
      old.insertBefore(child, next);
      continue;
    }
    // Moving a node would take its focus away, so what stands before it goes instead.
    while (next && next !== twin && !key(next)) next = removed(next);
    if (twin.contains(document.activeElement)) next = brought(twin, next);
    if (twin === next) next = next.nextSibling;
    else old.insertBefore(twin, next);
    morph(twin, child);
  }
  while (next) next = removed(next);
}

/** Makes a node the next without moving it: those from `next` on step behind it. */
function brought(node, next) {
  const passed = [];
  for (let each = next; each && each !== node; each = each.nextSibling) passed.push(each);
  node.after(...passed);
  return node;
}

function removed(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}
