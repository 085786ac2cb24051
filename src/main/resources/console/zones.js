// Lets a form take a zone by its name, in place of a target.

import { get } from "./api.js";
import { el, field } from "./parts.js";

const MOST_OFFERED = 50;

const zoneName = ({ kind, zone }) => `${kind}s in ${zone || "no zone"}`;

export function targetField(label, value) {
  const choices = el("datalist", { id: "choices" });
  get("targets", { limit: MOST_OFFERED }).then(
    ({ zones }) => choices.append(...[...zones.map(zoneName), ...zones.flatMap((zone) => zone.targets.map((each) => each.target))].map((name) => el("option", { value: name }))),
    () => choices.remove());
  return [field(label, "target", value, { list: "choices", placeholder: "Node/NAME, Node[pool=gpu] or a zone", required: true }), choices];
}

/** A bare name is taken for a zone's, or else for a node's. */
export async function selectorsOf(text) {
  const { zones } = await get("targets", { limit: 0 });
  const zone = zones.find((each) => zoneName(each) === text || each.zone === text);
  return zone?.selectors ?? [/^[\w.-]+$/.test(text) ? `Node/${text}` : text.replace(/^(node|cluster)/, (kind) => kind[0].toUpperCase() + kind.slice(1))];
}
