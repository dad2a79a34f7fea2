// The dialog that slides over a screen. What a player sees in it is in menu.js.

import { html, useLayoutEffect, useRef, useState } from "../html.js";
import { icon, picture } from "../pictures.js";
import { closeSheet, notify, state } from "../state.js";
import { ownOnTurn } from "../view.js";
import { LANGUAGES, language, say, switchLanguage } from "../words.js";

/**
 * Without a view there is only the menu's language switch.
 * @param {{name: SheetName, view: PhoneView | null}} props
 */
export function Sheet({ name, view }) {
  const dialog = useRef(/** @type {HTMLElement | null} */ (null));
  const [opener] = useState(document.activeElement);
  useLayoutEffect(() => {
    if (!document.activeElement?.matches(".field input")) dialog.current?.focus({ preventScroll: true });
  }, [name]);
  useLayoutEffect(() => () => opener instanceof HTMLElement && opener.focus(), []);
  const onTurn = ownOnTurn(view);
  // A face, since a long name would leave no room for the title.
  const whose = onTurn && view?.me.shared && picture(`avatar/${onTurn.avatar}`, onTurn.name);
  return html`<div class="shade" onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && closeSheet()}>
    <div class="grow" onClick=${closeSheet} />
    <section class="sheet" role="dialog" aria-modal="true" aria-labelledby="sheet" tabindex="-1" ref=${dialog}>
      <div class="heading">
        <h2 id="sheet">${say(`sheet.${name}`)}</h2>
        <span role="status">${onTurn && html`<b class="nudge">${whose}${say("turn.mine")}</b>`}</span>
        <button class="round" aria-label=${say("close")} onClick=${closeSheet}>${icon("close")}</button>
      </div>
      <div class="scroll" tabindex="0" key=${name}>${view ? html`<${state.seated?.SHEETS[name]} view=${view} />` : languageSwitch()}</div>
    </section>
  </div>`;
}

export function languageSwitch() {
  const choose = (/** @type {SelectChange} */ event) =>
    switchLanguage(event.currentTarget.value).catch(() => notify("refusal.offline"));
  const option = (/** @type {string[]} */ [tag, name]) =>
    html`<option value=${tag} lang=${tag}>${name}</option>`;
  return html`<div class="row setting"><label class="grow" for="language">${say("menu.language")}</label>
    <select id="language" value=${language} onChange=${choose}>${Object.entries(LANGUAGES).map(option)}</select></div>`;
}
