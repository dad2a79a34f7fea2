import { html } from "htm/preact/standalone";
import { icon } from "../pictures.js";
import { tablePath } from "../screens/join.js";
import { say } from "../words.js";

/** It opens a new tab, so that this one keeps the game. The address is for typing on a tablet. @param {PhoneView} view */
export function tableLink(view) {
  const path = tablePath(view);
  return html`<a class="row wide" href=${path} target="_blank" rel="noopener">${icon("screen")}
    <span class="grow"><b>${say("menu.table")}</b> <small>${location.host}${path}</small></span></a>`;
}
