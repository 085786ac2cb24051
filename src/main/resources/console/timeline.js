// The coming evictions on a time axis.

import { get } from "./api.js";
import { evictionTable, hasTargets, isFiltered, noFacts, nothingMatches, overruledCard } from "./cards.js";
import { placeOf, secondsUntil } from "./clock.js";
import { alarm, card, counted, el, filterForm, filtersOf, link, number, pager, quiet } from "./parts.js";

const PAGE_SIZE = 50;
const MOST_LABELLED = 15;
/** @type {[number, string][]} */
const TICKS = [[0, "now"], [60, "1m"], [300, "5m"], [3600, "1h"], [86_400, "1d"], [2_592_000, "30d"]];

export const controls = (route) => [el("h1", { class: "unseen" }, "Timeline"), filterForm(route)];

export async function load({ query }) {
  const filters = filtersOf(query);
  const [summary, { decisions, total }] = await Promise.all([
    get("summary", filters),
    get("decisions", { ...filters, action: "Evict", due: false, order: "at", limit: PAGE_SIZE, offset: query.offset }),
  ]);
  // The rule of a Hold is not that of the eviction which overrules it.
  const outlook = summary.advisory > 0 && await get("outlook", { ...filters, rule: "", limit: PAGE_SIZE });
  return { summary, decisions, total, outlook };
}

export function render({ summary, decisions, total, outlook }, route) {
  if (!hasTargets(summary)) return noFacts();
  const { timeline, counts } = summary;
  const shown = (name) => ({ ...filtersOf(route.query), show: name });
  const pressing = [
    counts.due > 0 && alarm(link(`${counted(counts.due, "eviction")} already due`, "fleet", shown("due"))),
    outlook && overruledCard(outlook),
    counts.held > 0 && card(link(`${number(counts.held)} held, which may follow later`, "fleet", shown("held"))),
  ].filter(Boolean);
  if (!total || !timeline.length) {
    if (pressing.length) return pressing;
    return isFiltered(route.query) ? nothingMatches(route, "eviction") : card("No eviction is coming");
  }
  return [
    card(`${counted(total, "eviction")} coming`, chart(timeline), quiet("Red and marked with ! are those within 5 minutes.")),
    pressing,
    card("In order", evictionTable(decisions), pager(route, PAGE_SIZE, total)),
  ];
}

function chart(timeline) {
  const length = Math.max(400, 1.3 * secondsUntil(timeline.at(-1).at));
  const highest = Math.max(...timeline.map((each) => each.evictions));
  const bars = timeline.map(({ at, evictions }) => {
    const labelled = timeline.length <= MOST_LABELLED || evictions === highest;
    const bar = el("i", { "data-deadline": at, "data-span": length, title: `${evictions} at ${at}` }, labelled && el("b", {}, number(evictions)));
    bar.style.height = `${100 * Math.sqrt(evictions / highest)}%`;
    return bar;
  });
  const ticks = TICKS.filter(([seconds]) => seconds <= length).map(([seconds, text]) => {
    const label = quiet(text);
    label.style.left = `${placeOf(seconds, length)}%`;
    return label;
  });
  return [
    el("div", { class: "chart", role: "img", "aria-label": "Evictions by time. The table below lists them." }, bars),
    el("div", { class: "axis", "aria-hidden": true }, ticks),
  ];
}
