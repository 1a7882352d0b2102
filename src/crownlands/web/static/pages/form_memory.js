// Keeps a form in its entry of the browser's history, so that Back and a reload lose nothing.
// Browsers restore some fields themselves, but not files, and not which fields a person touched.

const LARGEST_FILE = 2 * 2 ** 20;
const contents = new WeakMap();

/** Each field, under a key that does not depend on the unlike fields around it. */
function* fields(form) {
  const counts = new Map();
  for (const field of form.querySelectorAll("input, select, textarea, details")) {
    const value = field.type === "radio" ? field.value : "";
    const name = [field.tagName, field.name || field.dataset.rule, value, field.dataset.url].join(" ");
    counts.set(name, (counts.get(name) ?? 0) + 1);
    yield [`${name} ${counts.get(name)}`, field];
  }
}

const property = (field) => (field.tagName === "DETAILS" ? "open" : ["radio", "checkbox"].includes(field.type) ? "checked" : "value");

export async function saveForm(form, more) {
  for (const { files: [file] } of form.querySelectorAll("[type=file]")) {
    if (file?.size <= LARGEST_FILE && !contents.has(file)) contents.set(file, { name: file.name, bytes: await file.arrayBuffer() });
  }
  const kept = [...fields(form)].map(([key, field]) => [key, field.type === "file" ? contents.get(field.files[0]) : field[property(field)]]);
  history.replaceState({ fields: new Map(kept), more }, "");
}

export const RESTORED = "restored";

/** Fills the form as it was left, and gives what was remembered with it. */
export function restoreForm(form) {
  const left = new Map(history.state?.fields);
  for (const [key, field] of fields(form)) {
    if (left.get(key) !== undefined) fill(field, left.get(key));
  }
  return history.state?.more;
}

function fill(field, value) {
  if (field.type === "file") {
    const transfer = new DataTransfer();
    transfer.items.add(new File([value.bytes], value.name));
    field.files = transfer.files;
  } else if (field.type === "radio" ? value : !field.options || [...field.options].some((option) => option.value === value)) {
    field[property(field)] = value;
    field.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: RESTORED }));
  }
}
