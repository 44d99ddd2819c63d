// Proofs: the maps of openings, the templates, and playing against any proof.

import { Refusal, superseding, upload } from "../common/api.js";
import { fileButton } from "../common/controls.js";
import { fill, html, loadStyle } from "../common/dom.js";
import { acceptDrops } from "../common/files.js";
import { attempt, dismiss } from "../common/notices.js";
import { addressFields } from "../common/storage.js";
import { showCatalogue } from "./catalogue.js";
import { showMap } from "./map.js";
import { showOwnTemplate, showTemplate } from "./template.js";
import { showProof } from "./walk.js";

const LONGEST_PROOF_MIB = 16;

/** @param {HTMLElement} main */
export async function start(main) {
  await loadStyle("/proofs/style.css");
  const [tabs, content, nextSignal] = [
    html("nav", { "aria-label": "Kinds of proof" }),
    html("div"),
    superseding(),
  ];
  fill(main, html("div", { class: "tabs row" }, tabs, fileButton("Open a proof…", open)), content);
  const route = () => {
    const [fields, signal] = [addressFields(), nextSignal()];
    const { proof, template, diagram, map } = Object.fromEntries(fields);
    const isTemplates = template !== undefined || diagram !== undefined;
    fill(
      tabs,
      html(
        "a",
        {
          href: `#map=${map ?? proof?.match(/^(\d+x\d+)-/)?.[1] ?? "7x7"}`,
          "aria-current": !isTemplates && "page",
        },
        "Openings",
      ),
      html("a", { href: "#template", "aria-current": isTemplates && "page" }, "Templates"),
    );
    dismiss();
    const choose = () => {
      if (proof) return showProof(proof, signal);
      if (template) return showTemplate(template, signal);
      if (diagram !== undefined) return showOwnTemplate(diagram, signal);
      return isTemplates ? showCatalogue(signal) : showMap(map ?? "7x7", signal);
    };
    const wasOnBoard = !!document.activeElement?.matches(".board");
    attempt(async () => {
      fill(content, html("p", { class: "faint" }, "Loading…"));
      try {
        fill(content, await choose());
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        fill(content, html("p", { class: "fault", role: "alert" }, error.message));
      }
      if (wasOnBoard) content.querySelector("svg")?.focus();
      scrollTo(0, 0);
    });
  };
  addEventListener("hashchange", route);
  acceptDrops(open);
  route();
}

/** @param {File} file */
function open(file) {
  attempt(async () => {
    const proof = await upload("proof/open", file, LONGEST_PROOF_MIB).catch((error) => {
      if (error.details) error.message = `${file.name}: ${error.details.error}.`;
      throw error;
    });
    const wasHere = location.hash === `#proof=${proof.id}`;
    location.hash = `proof=${proof.id}`;
    if (wasHere) dispatchEvent(new HashChangeEvent("hashchange"));
  });
}
