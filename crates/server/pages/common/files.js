// Files that leave the page, and files that are dropped on it.

import { html } from "./dom.js";

/**
 * @param {string} name
 * @param {Blob | string} source A file, or its address.
 */
export function download(name, source) {
  const href = typeof source === "string" ? source : URL.createObjectURL(source);
  html("a", { href, download: name }).click();
  if (href !== source) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Takes files, and links or text, that are dropped anywhere on the page.
 * @param {(file: File) => unknown} take
 * @param {AbortSignal} [signal] Ends the taking.
 */
export function acceptDrops(take, signal) {
  /** @param {boolean} isOver */
  const show = (isOver) => document.body.classList.toggle("dropping", isOver);
  /** @param {DragEvent} event */
  const hover = (event) => {
    event.preventDefault();
    show(true);
  };
  /** @param {DragEvent} event */
  const drop = (event) => {
    show(false);
    const file = event.dataTransfer?.files[0];
    if (!file && isTyping(event)) return;
    event.preventDefault();
    const text = event.dataTransfer?.getData("text/plain");
    if (file || text) take(file ?? new File([text ?? ""], "The dropped text"));
  };
  document.addEventListener("dragover", hover, { signal });
  document.addEventListener("dragleave", () => show(false), { signal });
  document.addEventListener("drop", drop, { signal });
}

/**
 * Whether an event belongs to a field or a dialog, and not to the page.
 * @param {Event} event
 */
export function isTyping({ target }) {
  return (
    target instanceof Element &&
    !!target.closest("textarea, select, dialog, input:not([type=checkbox], [type=radio])")
  );
}
