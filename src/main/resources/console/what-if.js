// A plan beside today. Nothing is applied.

import { get, post } from "./api.js";
import { address, card, decisionTable, el, field, form, mark, number, quiet, table, taintText, whyLink } from "./parts.js";

const MOST_ROWS = 50;
const CHANGES = { condition: "Set a condition", taint: "Add a taint", untaint: "Remove a taint" };
const EXAMPLES = { condition: "Ready=False", taint: "example.com/maintenance:NoExecute", untaint: "example.com/maintenance" };
const TOTALS = { taints: "Taints", evictions: "Evictions", held: "Held", kept: "Kept" };

/** A plan is costly, and is of one moment. */
export const isStill = true;

const zoneName = ({ kind, zone }) => `${kind}s in ${zone || "no zone"}`;

export function controls({ query }) {
  const change = el("select", { name: "change" }, Object.entries(CHANGES).map(([value, text]) => el("option", { value, selected: value === query.change }, text)));
  const value = field("As", "value", query.value ?? EXAMPLES[change.value], { required: true });
  change.addEventListener("change", () => (value.lastChild.value = EXAMPLES[change.value]));
  const choices = el("datalist", { id: "choices" });
  get("targets", { limit: MOST_ROWS }).then(
    ({ zones }) => choices.append(...[...zones.map(zoneName), ...zones.flatMap((zone) => zone.targets.map((each) => each.target))].map((name) => el("option", { value: name }))),
    () => choices.remove());
  return [
    el("h1", {}, "What if"),
    form((values) => address("what-if", values), "Plan",
      field("Target or zone", "target", query.target, { list: "choices", placeholder: "Node/NAME, or pick a zone", required: true }),
      el("label", {}, "Change", change), value, choices),
  ];
}

export async function load({ query: { target, change, value } }) {
  if (!target || !value || !CHANGES[change]) return {};
  const { zones } = await get("targets", { limit: 0 });
  const selectors = zones.find((zone) => zoneName(zone) === target)?.selectors ?? [target];
  return { plan: await post("plan", { [change]: selectors.map((each) => `${each}=${value}`), limit: MOST_ROWS }) };
}

export function render({ plan }) {
  if (!plan) return el("p", { class: "quiet" }, "See what a change would do. Nothing is applied.");
  const section = (heading, name, show) => plan.summary[name] > 0 && card([heading, " ", quiet(number(plan.summary[name]))],
    show(plan[name]), plan[name].length === MOST_ROWS && quiet(`The first ${MOST_ROWS}.`));
  const taints = (list) => table(["Target", "Taint"], list.map((each) => [whyLink(each.target), mark(each.taint.effect, taintText(each.taint))]));
  const names = (list) => list.slice(0, 3).join(", ") + (list.length > 3 ? " and more" : "");
  return [
    card(["The plan ", quiet(`as of ${plan.now}. Nothing was applied.`)],
      plan.verdict.map((line) => el("p", {}, line)),
      table(["Count", "Today", "Right after the change"], Object.entries(TOTALS).map(([name, text]) => [text, number(plan.today[name]), compared(plan.planned[name], plan.today[name])]), "totals"),
      plan.notes.map((note) => el("p", { class: "quiet" }, note))),
    plan.warnings.length > 0 && card("Warnings", el("ul", {}, plan.warnings.map((each) => el("li", {}, [each.object, each.message].filter(Boolean).join(": "))))),
    section("Applications left with no Ready replica", "applicationsLost", (list) => table(["Application", "Replicas"], list.map((each) => [each.partOf ?? each.application, each.replicas]))),
    section("Landings", "landings", (list) => table(["Workload", "From", "Lands on"],
      list.map((each) => [each.workload, each.from ?? "", each.pending > 0 ? `Pending: ${each.message}` : names(Object.keys(each.landing))]))),
    section("Evicted by a stock controller all the same", "evictedAnyway", decisionTable),
    section("Disruption budgets bypassed", "budgetsBypassed", (list) => table(["Budget", "Allows", "Evicted"], list.map((each) => [each.budget, each.disruptionsAllowed, each.evicted]))),
    section("Left with nowhere to go", "stranded", (list) => table(["Workload"], list.map((each) => [whyLink(each)]))),
    section("Evictions added", "evictionsAdded", decisionTable),
    section("Evictions moved", "evictionsMoved", decisionTable),
    section("Evictions withdrawn", "evictionsWithdrawn", decisionTable),
    section("Newly held or kept", "heldOrKept", decisionTable),
    section("Taints added", "taintsAdded", taints),
    section("Taints removed", "taintsRemoved", taints),
    section("Placements lost", "placementsLost", (list) => table(["Workloads", "May no longer go to"], list.map((each) => [names(each.workloads), names(each.targets)]))),
  ];
}

function compared(planned, today) {
  return planned === today ? number(planned) : el("b", {}, `${number(planned)} (${planned > today ? "+" : "−"}${number(Math.abs(planned - today))})`);
}
