// Shows deadlines in the viewer's own time zone, and counts down to them.

const DAY = 86400;
const locale = navigator.language.startsWith("en") ? navigator.language : "en-GB";
// On the 24-hour clock, "5:00" could be taken for the afternoon.
const hour = new Intl.DateTimeFormat(locale, { hour: "numeric" }).resolvedOptions().hour12 ? "numeric" : "2-digit";
const format = (date, parts) => new Intl.DateTimeFormat(locale, { hour, minute: "2-digit", ...parts }).format(date);

/** When each count ends by this device's clock, which may be wrong about the time of day. */
const ends = new WeakMap();

function secondsLeft(clock) {
  const { left } = clock.dataset;
  if (ends.get(clock)?.left !== left || !clock.textContent) ends.set(clock, { left, at: Date.now() + 1000 * left });
  return Math.max(0, Math.round((ends.get(clock).at - Date.now()) / 1000));
}

function inWords(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function showTimes() {
  for (const time of document.querySelectorAll("time[data-at]:empty")) {
    const date = new Date(1000 * time.dataset.at);
    const far = date - Date.now() > 6000 * DAY;
    time.dateTime = date.toISOString();
    time.title = format(date, { weekday: "long", day: "numeric", month: "long", timeZoneName: "long" });
    time.textContent = format(date, { weekday: "short", ...(far && { day: "numeric", month: "short" }) });
  }
  for (const clock of document.querySelectorAll("[data-left]")) write(clock, inWords(secondsLeft(clock)));
}

showTimes();
setInterval(showTimes, 1000);
