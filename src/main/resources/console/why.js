// The chain of reasons for one target or workload.

import { get, pathOf } from "./api.js";
import { actionOf, address, card, countdown, decisionTable, el, field, form, link, mark, number, quiet, table, taintText, whenOf, whyLink } from "./parts.js";

const MOST_FOUND = 50;
const MOST_NAMES = 5;

export function controls({ rest, query }) {
  const addressOf = ({ find }) => (find.includes("/") ? address(`why/${find}`) : address("why", { find }));
  return [
    el("h1", {}, rest || "Why"),
    form(addressOf, "Explain", field("A target or workload: part of its name, or its reference", "find", query.find, { placeholder: "Pod/shop/web-1", required: true })),
  ];
}

export async function load({ rest, query }) {
  if (rest) return { why: await get(`why/${pathOf(rest)}`) };
  return query.find ? get("search", { name: query.find, limit: MOST_FOUND }) : {};
}

export function render({ why, references, total }) {
  if (references) {
    return card(`${number(total)} found`, el("ul", {}, references.map((each) => el("li", {}, whyLink(each)))), total > references.length && quiet("Type more of the name to see the rest."));
  }
  if (!why) return el("p", { class: "quiet" }, "Name one above, or choose it in the fleet or the timeline.");
  const own = why.decisions.filter((each) => (each.workload ?? each.target) === why.subject);
  const others = why.decisions.filter((each) => !own.includes(each));
  const told = new Set(own.flatMap((each) => each.steps.map((step) => step.message)));
  return [
    why.decisions.length === 0 && card("Nothing is decided for it"),
    own.map((each) => card([actionOf(each), each.workload ? [each.action === "Evict" ? " from " : " on ", whyLink(each.target)] : ` ${taintText(each.taint)}`, " ", quiet(whenOf(each))],
      el("p", {}, each.reason), steps("ol", each.steps))),
    why.taints.filter((each) => each.steps.some((step) => !told.has(step.message))).map((each) =>
      card([whyLink(each.target), " carries ", mark(each.taint.effect, taintText(each.taint)), " ", quiet("added ", countdown(each.timeAdded))], steps("ol", each.steps))),
    why.blocked.map((each) => card(["It may not be placed on ", some(each.targets)], el("p", {}, each.reason), steps("ol", each.steps))),
    others.length > 0 && card("Its workloads", decisionTable(others), why.otherDecisions > 0 && quiet(`and ${number(why.otherDecisions)} more`)),
    why.findings.length > 0 && card("Why not", steps("ul", why.findings)),
    why.warnings.length > 0 && card("Warnings", el("ul", {}, why.warnings.map((each) => el("li", {}, each.message)))),
    metadata("Label", why.labels),
    metadata("Annotation", why.annotations),
    /^(Node|Cluster)\//.test(why.subject) && el("p", {}, link(`What if ${why.subject} changed?`, "what-if", { target: why.subject })),
  ];
}

function steps(tag, list) {
  return el(tag, { class: "steps" }, list.map(({ message, given, rule, file, line }) => el("li", {}, message,
    given.map((fact) => el("small", { class: "quiet" }, `given: ${fact}`)),
    el("small", {}, link(`${rule} (${file}:${line})`, `rules/${file}`, { line })))));
}

function some(targets) {
  const rest = targets.length - MOST_NAMES;
  return [targets.slice(0, MOST_NAMES).map((each, index) => [index > 0 && ", ", whyLink(each)]), rest > 0 && ` and ${number(rest)} more`];
}

function metadata(heading, map) {
  const entries = Object.entries(map);
  return entries.length > 0 && card(`${heading}s`, table([heading, "Value"], entries));
}
