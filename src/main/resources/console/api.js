// Requests to the public API, and the event stream that says when to ask again.

const SILENCE_MS = 25_000;
const RETRY_MS = 2_000;

export class ApiError extends Error {
  constructor(status, problem) {
    super(problem.detail ?? `The server answered with status ${status}.`);
    this.status = status;
  }
}

export function useToken(token) {
  sessionStorage.setItem("token", token);
}

export function hasToken() {
  return sessionStorage.getItem("token") !== null;
}

/** Leaves out empty values, and repeats a name for each item of a list. */
export function queryOf(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const query = new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")).toString();
  return query && `?${query}`;
}

export function pathOf(text) {
  return text.split("/").map(encodeURIComponent).join("/");
}

async function request(path, parameters, options = {}) {
  const headers = hasToken() ? { Authorization: `Bearer ${sessionStorage.getItem("token")}` } : {};
  const response = await fetch(`v1/${path}${queryOf(parameters)}`, { ...options, headers, cache: "no-store" });
  if (!response.ok) {
    throw new ApiError(response.status, await response.json().catch(() => ({})));
  }
  return response;
}

export const get = async (path, parameters = {}) => (await request(path, parameters)).json();
export const getText = async (path, parameters) => (await request(path, parameters)).text();
export const post = async (path, parameters) => (await request(path, parameters, { method: "POST" })).json();

/**
 * Calls `changed` on connecting and after each change, and `lost` when the stream breaks. EventSource
 * cannot send a token. The filter keeps a mass eviction out of the stream, which then only says that
 * something has changed.
 */
export async function follow(changed, lost) {
  for (;;) {
    const connection = new AbortController();
    let silence;
    const heard = () => {
      clearTimeout(silence);
      silence = setTimeout(() => connection.abort(), SILENCE_MS);
    };
    try {
      heard();
      const stream = await request("events", { follow: true, type: "reloaded" }, { signal: connection.signal });
      const reader = stream.body.getReader();
      while (!(await reader.read()).done) {
        heard();
        changed();
      }
      lost();
    } catch (error) {
      lost(error);
    }
    clearTimeout(silence);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
