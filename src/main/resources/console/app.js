// Chooses the view by the address, and keeps it current.

import { ApiError, follow, get, hasToken, useToken } from "./api.js";
import { syncTo, tick } from "./clock.js";
import * as fleet from "./fleet.js";
import { el, nodesOf } from "./parts.js";
import * as rules from "./rules.js";
import * as timeline from "./timeline.js";
import * as whatIf from "./what-if.js";
import * as why from "./why.js";

const VIEWS = { fleet, timeline, why, "what-if": whatIf, rules };
const LEAST_PAUSE_MS = 500;

const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);

let page;
let refreshing = false;
let outdated = false;

function routeOf(hash) {
  const [path, query] = hash.replace(/^#\/?/, "").split("?");
  const [view, ...rest] = path.split("/").map((part) => new URLSearchParams(`part=${part}`).get("part"));
  return { view: Object.hasOwn(VIEWS, view) ? view : "fleet", rest: rest.join("/"), query: Object.fromEntries(new URLSearchParams(query)) };
}

async function navigate() {
  const route = routeOf(location.hash);
  const before = page?.route;
  const opened = { route, view: VIEWS[route.view], content: el("div", {}, el("p", { class: "quiet" }, "Loading…")) };
  page = opened;
  document.title = `${route.rest || route.view} · taintwise`;
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === `#/${route.view}` ? "page" : null;
  }
  replaceKeepingFocus(main, [opened.view.controls(route), opened.content]);
  if (before && (before.view !== route.view || !main.contains(document.activeElement))) {
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  await draw(opened);
  opened.content.querySelector(".source [aria-current]")?.scrollIntoView({ block: "center" });
}

async function draw(shown) {
  try {
    const data = await shown.view.load(shown.route);
    const state = JSON.stringify(data, (key, value) => (key === "now" ? undefined : value));
    if (state !== shown.state) {
      shown.state = state;
      replaceKeepingFocus(shown.content, shown.view.render(data, shown.route));
      tick();
    }
  } catch (error) {
    // With no answer at all, the last state stays up under the banner.
    if (error instanceof ApiError || !shown.state) {
      shown.state = undefined;
      shown.content.replaceChildren(el("p", { class: "banner", role: "alert" }, error.message));
    }
  }
}

function replaceKeepingFocus(parent, content) {
  const keyOf = (element) => element.id || element.getAttribute("href") || element.getAttribute("name") || element.tagName;
  const focusable = (key) => [...parent.querySelectorAll("a, input, select, button")].filter((each) => keyOf(each) === key);
  const key = keyOf(document.activeElement);
  const index = focusable(key).indexOf(document.activeElement);
  parent.replaceChildren(...nodesOf(content));
  focusable(key)[index]?.focus({ preventScroll: true });
}

function banner(id, ...content) {
  const made = el("div", {}, content);
  if (byId(id).textContent !== made.textContent) byId(id).replaceChildren(made);
  byId(id).hidden = !made.textContent;
}

async function drawStatus() {
  const { now, revision, errors, live } = await get("status");
  syncTo(now);
  const role = live && (live.enforce.length ? `${live.leading ? "enforcing" : "standing by for"} ${live.enforce.join(", ")}` : "watching only");
  byId("status").textContent = [role, `revision ${revision}`].filter(Boolean).join(" · ");
  banner("connection", live?.doubt && `The facts may be out of date: ${live.doubt}`);
  banner("rejected", errors.length > 0 && el("b", {}, `The last reload was rejected. Revision ${revision} is still active.`),
    errors.length > 0 && el("pre", {}, errors.slice(0, 12).map(problemText).join("\n")));
}

function problemText({ source, line, object, field, message, excerpt }) {
  const place = [source, line].filter(Boolean).join(":");
  return [place, object, field, message].filter(Boolean).join(": ") + (excerpt ? `\n  ${line} | ${excerpt}` : "");
}

/** One refresh at a time, with pauses that keep a busy fleet's server mostly free. */
async function refresh() {
  outdated = true;
  if (refreshing || document.hidden) return;
  refreshing = true;
  while (outdated) {
    outdated = false;
    const started = performance.now();
    await Promise.all([drawStatus().catch(lost), page.view.isStill || draw(page)]);
    await new Promise((resume) => setTimeout(resume, Math.max(LEAST_PAUSE_MS, 4 * (performance.now() - started))));
  }
  refreshing = false;
}

function lost(error) {
  if (error?.status !== 401) {
    banner("connection", el("b", {}, "The connection is lost. "), "What you see may be out of date. Trying again…");
  } else if (byId("token").hidden) {
    main.hidden = true;
    byId("token").hidden = false;
    byId("token").elements.token.focus();
    if (hasToken()) byId("token-hint").textContent = "The server does not accept that token.";
  }
}

byId("token").addEventListener("submit", (event) => {
  event.preventDefault();
  useToken(event.target.elements.token.value.trim());
  location.reload();
});
addEventListener("hashchange", navigate);
document.addEventListener("visibilitychange", refresh);
setInterval(tick, 250);
navigate();
follow(refresh, lost);
