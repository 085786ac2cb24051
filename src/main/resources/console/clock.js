// Countdowns by the server's clock, which may differ from the browser's.

let skew = 0;

export function syncTo(serverNow) {
  // The server states whole seconds, so a difference of less than one means nothing.
  const seen = Date.parse(serverNow) + 500 - Date.now();
  if (Math.abs(seen - skew) > 1500) skew = seen;
}

export function secondsUntil(time) {
  return (Date.parse(time) - Date.now() - skew) / 1000;
}

export function span(seconds) {
  const whole = Math.ceil(seconds);
  const units = [["d", whole / 86400], ["h", (whole / 3600) % 24], ["m", (whole / 60) % 60], ["s", whole % 60]];
  const first = units.findIndex(([unit, amount]) => amount >= 1 || unit === "s");
  return units.slice(first, first + 2).map(([unit, amount]) => Math.floor(amount) + unit).join(" ");
}

export function relative(time) {
  const seconds = secondsUntil(time);
  return seconds > 0 ? `in ${span(seconds)}` : `${span(-seconds)} ago`;
}

/** Moves every countdown and every bar of the timeline on. */
export function tick() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = relative(time.dateTime);
  }
  for (const bar of document.querySelectorAll("[data-at]")) {
    bar.style.left = `${(100 * Math.max(0, secondsUntil(bar.dataset.at))) / bar.dataset.span}%`;
  }
}
