// The routes, as this browser's own workers carry them.

import { abandoned, LostConnection, Refusal } from "../common/failures.js";
import { isEmbedded } from "../common/site.js";
import { find, keep } from "./keeper.js";
import { compiled, shipped } from "./module.js";
import { onAbort, Pool } from "./pool.js";

/** @import {Transport, Watchers} from "../common/api.js" */
/** @import {Outcome} from "./worker.js" */

/** A click never waits for a search. */
const requests = new Pool(1, 128);
/** A page may have many frames, so theirs keep no idle worker. */
const searches = new Pool(2, isEmbedded ? 0 : 80);

/** @type {Transport} */
export const engine = {
  send: async (route, body, signal) => parsed(await call(requests, route, body, { signal })),
  file: async (route) => new Blob([await call(requests, route, "", {})]),
  search: async (route, body, watchers) => parsed(await call(searches, route, body, watchers)),
};

/** @param {Uint8Array} bytes */
function parsed(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/**
 * The caller of an abandoned search does not wait for its worker to leave it.
 * @param {Pool} pool
 * @param {string} route
 * @param {string | Blob} body
 * @param {Watchers} watchers
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
function call(pool, route, body, watchers) {
  const over = new AbortController();
  return new Promise((resolve, reject) => {
    onAbort(watchers.signal, () => reject(abandoned()), over.signal);
    carryOut(pool, route, body, watchers).then(resolve, reject);
  }).finally(() => over.abort());
}

/**
 * The module cannot wait for what it misses, so it is asked again with that.
 * @param {Pool} pool
 * @param {string} route
 * @param {string | Blob} body
 * @param {Watchers} watchers
 */
async function carryOut(pool, route, body, watchers) {
  const module = await compiled();
  /** @param {string | Blob} part */
  const bytesOf = async (part) =>
    typeof part === "string"
      ? new TextEncoder().encode(part)
      : new Uint8Array(await part.arrayBuffer());
  /** @type {Map<string, Uint8Array>} */
  const given = new Map([
    ["route", await bytesOf(route)],
    ["body", await bytesOf(body)],
  ]);
  // A request is never cut short, since it may be about to keep something.
  const heeded = pool === searches ? watchers : {};
  /** Finds and keeps within one turn. Gives the answer, or the name of a file to download. */
  const turn = async () => {
    const parts = new Map(given);
    for (;;) {
      const [outcome, known] = [await pool.run({ module, parts }, heeded), parts.size];
      for (const name of new Set(outcome.missed)) {
        if (name.startsWith("shipped/")) return name;
        const bytes = await find(name);
        if (bytes) parts.set(name, bytes);
      }
      if (parts.size === known) return conclude(outcome);
    }
  };
  for (;;) {
    const result = await pool.inTurn(watchers, turn);
    if (typeof result !== "string") return result;
    given.set(result, await shipped(result));
  }
}

/** @param {Outcome} outcome */
async function conclude({ sent, fault }) {
  const [answer, refusal, panic] = ["answer", "refusal", "panic"].map((name) => sent.get(name));
  const complaint = panic && new TextDecoder().decode(panic);
  // Unpacking a shipped file panics where any other want of memory would end the worker.
  if (complaint && !complaint.includes("OutOfMemory"))
    throw new Refusal({ error: `this is a bug in hexproof: ${complaint}` });
  if (fault) {
    console.error(fault);
    throw new LostConnection(
      "The browser has no more memory for this. Close other tabs, or use hexproof on a computer.",
    );
  }
  for (const [name, bytes] of sent) if (name.includes("/")) await keep(name, bytes);
  if (!answer) throw new Refusal(refusal && parsed(refusal));
  return answer;
}
