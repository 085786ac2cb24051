// What must be seen on every view: whether the page can be trusted, and how old its facts are.

import { hasToken } from "./api.js";
import { problemText } from "./cards.js";
import { pinnedTime, span, syncTo, written } from "./clock.js";
import { el, link, mark, nodesOf } from "./parts.js";

const OLD_SECONDS = 900;

const byId = (id) => document.getElementById(id);
const trouble = (headline, problems = []) => [el("b", {}, headline), problems.length > 0 && el("pre", { tabindex: 0 }, problems.map(problemText).join("\n"))];

function banner(id, ...content) {
  const made = el("div", {}, content);
  if (byId(id).firstElementChild?.outerHTML !== made.outerHTML) byId(id).replaceChildren(made);
  byId(id).hidden = !made.textContent;
}

function ageOfFacts({ now, live, factsUpdated }) {
  if (live) return live.doubt ? mark("NoSchedule", "facts in doubt") : "facts live";
  if (!factsUpdated) return mark("NoSchedule", "no facts sent since the start");
  const seconds = Math.max(0, (Date.parse(now) - Date.parse(factsUpdated)) / 1000);
  const text = `facts last sent ${span(seconds)} ago`;
  return seconds > OLD_SECONDS ? mark("NoSchedule", text) : text;
}

export function showStatus(status) {
  const { now, revision, errors, failure, ruleErrors, storage, warnings, live } = status;
  syncTo(now);
  const role = live && (live.enforce.length ? `${live.leading ? "enforcing" : "standing by for"} ${live.enforce.join(", ")}` : "watching only");
  byId("status").replaceChildren(...nodesOf([ageOfFacts(status), role && ` · ${role}`, ` · revision ${revision}`]));
  banner("connection",
    warnings.map((each) => el("p", {}, trouble("Warning: "), each)),
    live?.doubt && el("p", {}, trouble("The facts may be out of date. "), live.doubt),
    live?.disagreement && el("p", {}, trouble("This replica is out of step. "), live.disagreement),
    live?.leaseError && el("p", {}, trouble("This replica cannot lead. "), live.leaseError));
  banner("failing",
    failure && trouble("The rules fail on the facts held, so nothing is decided.", failure),
    ruleErrors && trouble("A rule fails on some objects. They are held until it is corrected.", ruleErrors),
    storage && trouble("The store cannot be written, so new facts may be refused.", storage),
    live?.setAside.length > 0 && trouble("Some objects cannot be read. What they could bear on is held.", live.setAside));
  banner("rejected", errors.length > 0 && trouble(`The last reload was rejected. Revision ${revision} is still active.`, errors));
}

export function showPast({ view, rest, query }) {
  banner("past", pinnedTime() && [el("b", {}, `This is the past: ${written(pinnedTime())}. `),
    ["rules", "shadow"].includes(view) && "But this view shows only the present. ",
    link("Back to the present", rest ? `${view}/${rest}` : view, { ...query, at: "" })]);
}

export function showLost(error) {
  if (error?.status !== 401) {
    banner("connection", trouble("The connection is lost. "), "What you see may be out of date. Trying again…");
  } else if (byId("token").hidden) {
    document.querySelector("main").hidden = true;
    byId("token").hidden = false;
    byId("token").querySelector("input").focus();
    if (hasToken()) byId("token-hint").textContent = "The server does not accept that token.";
  }
}
