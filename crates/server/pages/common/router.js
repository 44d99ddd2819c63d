// A page with tabs, whose content follows the fields after the `#` of its address.

import { Refusal, superseding } from "./api.js";
import { fill, html } from "./dom.js";
import { attempt, dismiss } from "./notices.js";
import { addressFields } from "./storage.js";

/**
 * @typedef {object} Route
 * @property {string} label Names the tabs to a screen reader.
 * @property {(fields: URLSearchParams) => HTMLElement[]} tabs
 * @property {(fields: URLSearchParams, signal: AbortSignal) => Promise<Element>} show The signal ends with the address.
 * @property {HTMLElement} [control] Stands beside the tabs.
 */

/**
 * @param {HTMLElement} main
 * @param {Route} route
 */
export function followAddress(main, { label, tabs, show, control }) {
  const [links, content] = [html("nav", { "aria-label": label }), html("div")];
  const nextSignal = superseding();
  fill(main, html("div", { class: "tabs row" }, links, control), content);
  const follow = () => {
    const [fields, signal] = [addressFields(), nextSignal()];
    const focused = content.contains(document.activeElement) ? document.activeElement : null;
    // A named field is a setting. Changing it draws the same tab again, and must not lose the place.
    const setting = focused instanceof HTMLSelectElement && focused.name;
    fill(links, tabs(fields));
    dismiss();
    attempt(async () => {
      if (!setting) fill(content, html("p", { class: "faint" }, "Loading…"));
      const element = await show(fields, signal).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        return html("p", { class: "fault", role: "alert" }, error.message);
      });
      signal.throwIfAborted();
      fill(content, element);
      if (setting) return content.querySelector(`[name=${setting}]`)?.closest("select")?.focus();
      if (focused?.matches(".board")) content.querySelector("svg")?.focus();
      scrollTo(0, 0);
    });
  };
  addEventListener("hashchange", follow);
  follow();
}

/** Draws the page anew from its present address. */
export function showAgain() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * @param {string} title
 * @param {string} address What follows the `#`.
 * @param {boolean} isCurrent
 */
export function tabLink(title, address, isCurrent) {
  return html("a", { href: `#${address}`, "aria-current": isCurrent && "page" }, title);
}
