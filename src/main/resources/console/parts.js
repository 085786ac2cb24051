// What the views are built from. Text only ever enters the page as text nodes.

import { pathOf, queryOf } from "./api.js";
import { relative } from "./clock.js";

const SYMBOLS = { NoExecute: "✕", NoSchedule: "▲", PreferNoSchedule: "○" };
const FILTERS = { name: "Name", namespace: "Namespace", taint: "Taint", rule: "Rule" };

const isShown = (value) => value !== undefined && value !== null && value !== false;

export function nodesOf(content) {
  return [content].flat(Infinity).filter(isShown);
}

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (isShown(value)) element.setAttribute(name, value);
  }
  element.append(...nodesOf(children));
  return element;
}

export const address = (path, query = {}) => `#/${pathOf(path)}${queryOf(query)}`;
export const link = (text, path, query) => el("a", { href: address(path, query) }, text);
export const whyLink = (reference) => link(reference, `why/${reference}`);
export const quiet = (...content) => el("span", { class: "quiet" }, content);
export const card = (heading, ...content) => el("section", { class: "card" }, el("h2", {}, heading), content);
export const countdown = (time) => el("time", { datetime: time, title: time }, relative(time));
export const number = (count) => count.toLocaleString("en");
export const symbolOf = (effect) => el("span", { "aria-hidden": true }, SYMBOLS[effect] ?? "·");
export const taintText = ({ key, value, effect }) => `${key}${value ? `=${value}` : ""}:${effect}`;
export const mark = (effect, text) => el("span", { class: `mark ${effect}` }, symbolOf(effect), " ", text);

export function table(headings, rows, style = "stacked") {
  const cells = (row) => row.map((cell, index) => el("td", { "data-heading": headings[index] }, cell));
  return el("div", { class: "scroll" }, el("table", { class: style },
    el("thead", {}, el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, cells(row))))));
}

export function field(label, name, value, attributes = {}) {
  return el("label", {}, label, el("input", { name, value, autocapitalize: "off", spellcheck: "false", ...attributes }));
}

/** A form that leads to the address that `addressOf` makes of its values. */
export function form(addressOf, button, ...fields) {
  const element = el("form", { class: "fields" }, fields, el("button", {}, button));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, value.trim()]));
    const before = location.hash;
    location.hash = addressOf(values);
    if (location.hash === before) dispatchEvent(new HashChangeEvent("hashchange"));
  });
  return element;
}

export function filtersOf(query) {
  return Object.fromEntries(Object.keys(FILTERS).map((name) => [name, query[name]]));
}

export function filterForm({ view, query }) {
  const fields = Object.entries(FILTERS).map(([name, label]) => field(label, name, query[name], { type: "search" }));
  return form((values) => address(view, { ...query, ...values, offset: "" }), "Filter", fields);
}

export function pager({ view, query }, size, total) {
  const offset = Number(query.offset ?? 0);
  return (total > size || offset > 0) && el("nav", { class: "pages", "aria-label": "Pages" },
    quiet(`${number(Math.min(total, offset + 1))} to ${number(Math.min(total, offset + size))} of ${number(total)}`),
    offset > 0 && link("Previous", view, { ...query, offset: Math.max(0, offset - size) }),
    offset + size < total && link("Next", view, { ...query, offset: offset + size }));
}

export function actionOf({ action, held, advisory }) {
  return [action, held, advisory && "(advisory)"].filter(Boolean).join(" ");
}

export function whenOf({ action, at, due, until }) {
  if (action === "Evict") return [due && "due ", countdown(at)];
  return until && ["ends ", countdown(until)];
}

export function decisionTable(decisions) {
  return table(["Decision", "When", "Workload", "Target", "Reason"], decisions.map((each) => [
    actionOf(each),
    whenOf(each),
    each.workload && whyLink(each.workload),
    whyLink(each.target),
    each.workload ? each.reason : `${taintText(each.taint)}: ${each.reason}`,
  ]));
}
