// The fields for a table's fixed deadlines, on the new-table form and in the host's panel.

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function fillSchedule({ elements }, schedule) {
  const { days, time, zone, early } = schedule ?? { days: ["sunday"], time: "20:00", zone: ownZone, early: true };
  const zones = [...new Set([zone, ownZone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  elements.zone.replaceChildren(...zones.map((name) => new Option(name.replaceAll("_", " "), name)));
  for (const box of elements.day) box.checked = days.includes(box.value);
  elements.time.value = time;
  elements.zone.value = zone;
  elements.early.checked = early;
  elements.schedule.oninput = () => checkDays(elements);
  checkDays(elements);
}

const chosenDays = (elements) => [...elements.day].filter((box) => box.checked).map((box) => box.value);

const checkDays = (elements) => elements.day[0].setCustomValidity(chosenDays(elements).length ? "" : "Choose at least one day.");

export const readSchedule = ({ elements }) => ({
  days: chosenDays(elements),
  time: elements.time.value,
  zone: elements.zone.value,
  early: elements.early.checked,
});
