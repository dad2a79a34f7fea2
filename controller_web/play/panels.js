// Questions that lie over the table. They leave the hand in sight and UNO! in reach.

import { namedFace } from "../cards.js";
import { endLook, send } from "../commands.js";
import { html, useLayoutEffect, useRef } from "../html.js";
import { MessageBox, sentence } from "../messages.js";
import { avatar, icon, nameTag, picture } from "../pictures.js";
import { state, update } from "../state.js";
import { isHost } from "../view.js";
import { pausedWords, say } from "../words.js";
import { hintAttributes, makeMove, playsOf } from "./moves.js";
import { aboutCard } from "./tips.js";

/** @param {PhoneView} view @param {TableView} table */
export function panel(view, table) {
  const { picking, reveal } = state;
  const moves = view.me.moves ?? [];
  const { players } = view.room;
  if (view.paused) {
    return html`<${Panel} key="paused" title=${pausedWords(view)}><div class="buttons">${pausedButtons(view)}</div><//>`;
  }

  const choices = picking ? playsOf(moves, picking.card) : moves.filter((move) => move.startsWith("color"));
  if (choices.length > 0) {
    const swapping = picking && picking.card[0] !== "W";
    const button = (/** @type {string} */ move) => {
      const choice = move.slice(move.lastIndexOf(" ") + 1);
      const choose = () => makeMove(move, picking?.key);
      if (!swapping) {
        return html`<button data-color=${choice} onClick=${choose} ...${hintAttributes(view, [move])}>${picture(`suit/${choice}`)}${say(`color.${choice}`)}</button>`;
      }
      const seat = "ABCDEFGHIJ".indexOf(choice);
      const [{ name }, count] = [players[seat], table.counts[seat]];
      return html`<button aria-label="${name}: ${say("play.cards", { count })}" onClick=${choose} ...${hintAttributes(view, [move])}>
        <span class="face">${avatar(players[seat])}<b class="count">${count}</b></span>${nameTag(players[seat])}</button>`;
    };
    const about = picking ? aboutCard(picking.card) : say(table.facing ? "pick.roulette" : "pick.turned_up");
    return html`<${Panel} key=${picking?.key ?? "color"} title=${say(swapping ? "pick.swap" : "pick.color")}
      about=${about} onClose=${picking && (() => update({ picking: null }))}>
      <div class=${swapping ? "targets" : "colors"}>${choices.map(button)}</div><//>`;
  }

  if (!reveal) return null;
  const title = say("play.reveal", { name: players[reveal.seat]?.name });
  return html`<${Panel} key="reveal" title=${title} onClose=${endLook} says=${reveal.verdict.n}
    look=${reveal.hand.length > 6 ? "look many" : "look"}>
    <p class="verdict">${sentence(view, reveal.verdict)}</p>
    <div class="revealed" tabindex="0">${reveal.hand.map((card) => html`<span>${namedFace(view, card)}</span>`)}</div><//>`;
}

/** @param {PhoneView} view */
export function pausedButtons(view) {
  const mayStartOver = isHost(view) && view.paused === "restarted";
  const ask = () => update({ sheet: "new_match" });
  return html`<button class="primary" onClick=${() => send("resume")}>${say("paused.resume")}</button>
    ${mayStartOver && html`<button class="quiet" aria-haspopup="dialog" onClick=${ask}>${say("sheet.new_match")}</button>`}`;
}

/**
 * A panel covers the message box, so it has its own. That leaves out the message which the panel `says` itself.
 * @param {{title: string, about?: string | false, onClose?: (() => void) | null, says?: number, look?: string, children: unknown}} props
 */
function Panel({ title, about, onClose, says, look = "", children }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (!state.sheet) box.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) =>
      event.key === "Escape" && !state.sheet && onClose?.();
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  });
  return html`<div class="over ${look}" onClick=${(/** @type {Event} */ event) => event.target === event.currentTarget && onClose?.()}>
    <${MessageBox} omit=${says} />
    <section class="panel" role="dialog" aria-labelledby="panel" aria-describedby="about" tabindex="-1" ref=${box}>
      <div class="heading">
        <div class="grow"><h2 id="panel">${title}</h2><p id="about">${about}</p></div>
        ${onClose && html`<button class="round" aria-label=${say("close")} onClick=${onClose}>${icon("close")}</button>`}
      </div>
      ${children}
    </section>
  </div>`;
}
