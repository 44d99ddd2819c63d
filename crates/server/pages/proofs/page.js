// Proofs: the maps of openings, the templates, and playing against any proof.

import { upload } from "../common/api.js";
import { fileButton } from "../common/controls.js";
import { loadStyle } from "../common/dom.js";
import { acceptDrops } from "../common/files.js";
import { attempt } from "../common/notices.js";
import { followAddress, showAgain, tabLink } from "../common/router.js";
import { showCatalogue } from "./catalogue.js";
import { showMap } from "./map.js";
import { showOwnTemplate, showTemplate } from "./template.js";
import { showProof } from "./walk.js";

const LONGEST_PROOF_MIB = 16;

/** @param {HTMLElement} main */
export async function start(main) {
  await loadStyle("/proofs/style.css");
  const control = fileButton("Open a proof…", open);
  followAddress(main, { label: "Kinds of proof", tabs, show, control });
  acceptDrops(open);
}

/** @param {URLSearchParams} fields */
function tabs(fields) {
  const isTemplates = fields.has("template") || fields.has("diagram");
  const size = fields.get("map") ?? fields.get("proof")?.match(/^(\d+x\d+)-/)?.[1] ?? "7x7";
  return [
    tabLink("Openings", `map=${size}`, !isTemplates),
    tabLink("Templates", "template", isTemplates),
  ];
}

/**
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 */
function show(fields, signal) {
  const { proof, template, diagram, map } = Object.fromEntries(fields);
  if (proof) return showProof(proof, signal);
  if (template) return showTemplate(template, signal);
  if (diagram !== undefined) return showOwnTemplate(diagram, signal);
  return template === undefined ? showMap(map ?? "7x7", signal) : showCatalogue(signal);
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
    if (wasHere) showAgain();
  });
}
