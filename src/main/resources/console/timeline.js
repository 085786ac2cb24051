// The coming evictions on a time axis.

import { get } from "./api.js";
import { secondsUntil, span } from "./clock.js";
import { card, countdown, el, filterForm, filtersOf, link, number, pager, quiet, table, whyLink } from "./parts.js";

const PAGE_SIZE = 50;
const MOST_LABELLED = 15;
const AXES = [60, 120, 240, 480, 1200, 3600, 14_400, 86_400];

export const controls = (route) => [el("h1", { class: "unseen" }, "Timeline"), filterForm(route)];

export async function load({ query }) {
  const filters = filtersOf(query);
  const [{ timeline, counts }, { decisions, total }] = await Promise.all([
    get("summary", filters),
    get("decisions", { ...filters, action: "Evict", due: false, order: "at", limit: PAGE_SIZE, offset: query.offset }),
  ]);
  return { timeline, due: counts.due, decisions, total };
}

export function render({ timeline, due, decisions, total }, route) {
  const already = due > 0 && el("p", {}, link(`${number(due)} already due`, "fleet", { ...filtersOf(route.query), show: "due" }));
  if (!total || !timeline.length) return card("No eviction is coming", already);
  return [
    card(`${number(total)} eviction${total === 1 ? "" : "s"} coming`, chart(timeline), already),
    card("In order",
      table(["When", "Workload", "From", "Reason"], decisions.map((each) => [countdown(each.at), whyLink(each.workload), whyLink(each.target), each.reason])),
      pager(route, PAGE_SIZE, total)),
  ];
}

function chart(timeline) {
  const last = secondsUntil(timeline.at(-1).at);
  const length = AXES.find((axis) => axis >= last) ?? Math.ceil(last / 345_600) * 345_600;
  const highest = Math.max(...timeline.map((each) => each.evictions));
  const bars = timeline.map(({ at, evictions }) => {
    const labelled = timeline.length <= MOST_LABELLED || evictions === highest;
    const bar = el("i", { "data-at": at, "data-span": length, title: `${evictions} at ${at}` }, labelled && el("b", {}, number(evictions)));
    bar.style.height = `${(100 * evictions) / highest}%`;
    return bar;
  });
  return [
    el("div", { class: "chart", role: "img", "aria-label": "Evictions by time. The table below lists them." }, bars),
    el("div", { class: "axis", "aria-hidden": true }, [0, 1, 2, 3, 4].map((quarter) => quiet(quarter ? span((length * quarter) / 4) : "now"))),
  ];
}
