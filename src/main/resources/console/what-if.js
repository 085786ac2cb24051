// A plan beside today. Nothing is applied.

import { post } from "./api.js";
import { address, el, field, form } from "./parts.js";
import { limitOf, planCards } from "./plan.js";
import { selectorsOf, targetField } from "./zones.js";

const CHANGES = { condition: "Set a condition", taint: "Add a taint", untaint: "Remove a taint" };
const EXAMPLES = { condition: "Ready=False", taint: "example.com/maintenance:NoExecute", untaint: "example.com/maintenance" };

/** A plan is costly, and is of one moment. */
export const isStill = true;

export function controls({ query }) {
  const change = el("select", { name: "change" }, Object.entries(CHANGES).map(([value, text]) => el("option", { value, selected: value === query.change }, text)));
  const value = field("As", "value", query.value ?? EXAMPLES[change.value], { required: true });
  change.addEventListener("change", () => (value.lastChild.value = EXAMPLES[change.value]));
  return [
    el("h1", {}, "What if"),
    form((values) => address("what-if", values), "Plan", targetField("Target or zone", query.target), el("label", {}, "Change", change), value),
  ];
}

export async function load(route) {
  const { target, change, value } = route.query;
  if (!target || !value || !Object.hasOwn(CHANGES, change)) return {};
  const selectors = await selectorsOf(target);
  return { plan: await post("plan", { [change]: selectors.map((each) => `${each}=${value}`), room: true, limit: limitOf(route) }) };
}

export function render({ plan }, route) {
  if (!plan) return el("p", { class: "quiet" }, "See what a change would do. Nothing is applied.");
  return planCards(plan, route, "The plan", "Right after the change");
}
