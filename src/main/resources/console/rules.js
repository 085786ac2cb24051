// The rules in force, and their source. They are edited on disk only.

import { get, getText } from "./api.js";
import { card, el, link, number, quiet, table } from "./parts.js";

export const controls = ({ rest }) => el("h1", {}, rest || "Rules");

export async function load({ rest }) {
  if (rest) return { source: await getText("rules/source", { file: rest }) };
  // The rules are worth showing even while they fail on the facts.
  const [rules, usage] = await Promise.all([get("rules"), get("rules/usage").catch(() => ({}))]);
  return { ...rules, usage: usage.decisions };
}

export function render({ source, revision, rules, policies, usage }, { query }) {
  if (source !== undefined) {
    const lines = source.trimEnd().split(/\r?\n/);
    return el("section", { class: "card" }, el("ol", { class: "source" }, lines.map((text, index) => el("li", { "aria-current": index + 1 === Number(query.line) }, text || " "))));
  }
  const ordered = rules.toSorted((one, other) => one.builtIn - other.builtIn || one.file.localeCompare(other.file) || one.line - other.line);
  const row = ({ name, summary, file, line, enabled }) => [
    [link(name, `rules/${file}`, { line }), !enabled && quiet(" (disabled)")],
    summary,
    usage && (usage[name] ? el("b", {}, number(usage[name])) : quiet("0")),
  ];
  return [
    el("p", {}, "Revision ", el("code", {}, revision), `: ${rules.length} rules. `, quiet(`Policies folder: ${policies.join(", ") || "none"}.`)),
    el("div", { class: "rules" }, [...Map.groupBy(ordered, (rule) => rule.file)].map(([file, own]) =>
      card([file, !own[0].builtIn && quiet(" (yours)")], table(["Rule", "Summary", "Decisions"], own.map(row))))),
  ];
}
