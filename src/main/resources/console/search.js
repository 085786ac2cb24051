// Finds a target or workload by a name as people type it.

import { get } from "./api.js";
import { address, card, el, field, form, link, number, quiet } from "./parts.js";

const MOST_FOUND = 50;
const KINDS = {
  pod: "Pod", po: "Pod", node: "Node", no: "Node", cluster: "Cluster", deployment: "Deployment", deploy: "Deployment",
  statefulset: "StatefulSet", sts: "StatefulSet", daemonset: "DaemonSet", ds: "DaemonSet", job: "Job", cronjob: "CronJob",
  replicaset: "ReplicaSet", rs: "ReplicaSet", rollout: "Rollout", resourcebinding: "ResourceBinding", rb: "ResourceBinding",
  clusterresourcebinding: "ClusterResourceBinding", propagationpolicy: "PropagationPolicy", clusterpropagationpolicy: "ClusterPropagationPolicy",
};

/** Reads `web`, `shop/web`, `pod/web -n shop`, `pod web` and `Pod/shop/web`. */
function parsed(text) {
  const flag = /(?:^|\s)(?:-n|--namespace)[\s=]*(\S+)/;
  const parts = text.replace(flag, "").trim().split(/[\s/]+/);
  const name = parts.pop();
  const word = parts[0]?.toLowerCase().replace(/\..*/, "");
  const kind = [word, word?.replace(/s$/, "")].filter((each) => Object.hasOwn(KINDS, each)).map((each) => KINDS[each])[0];
  if (kind) parts.shift();
  return { name, kind, namespace: text.match(flag)?.[1] ?? parts.at(-1) };
}

export function searchForm({ view, query }, button, label) {
  return form(({ find }) => address(view, { find }), button, field(label, "find", query.find, { placeholder: "web, shop/web or pod/web -n shop", required: true }));
}

/** Goes straight to an object that is named in full. */
export async function search({ view, query }) {
  const wanted = parsed(query.find);
  const found = await get("search", { ...wanted, limit: MOST_FOUND });
  const exact = found.references.filter((each) => each.endsWith(`/${wanted.name}`));
  if (exact.length === 1 && (wanted.kind || wanted.namespace || found.total === 1)) location.replace(address(`${view}/${exact[0]}`));
  return found;
}

export function foundCard({ references, total }, { view }) {
  if (!total) return card("Nothing matches", el("p", {}, "No target or workload of that name is among the facts. One that was deleted is in the ", link("history", "history"), "."));
  return card(`${number(total)} found`, el("ul", {}, references.map((each) => el("li", {}, link(each, `${view}/${each}`)))),
    total > references.length && quiet("Type more of the name to see the rest."));
}
