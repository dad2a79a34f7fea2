// In place of a hand, for a latecomer: when they will have cards, and the seats that they could have now.

import { html } from "htm/preact/standalone";
import { leave, send } from "../link.js";
import { avatar } from "../pictures.js";
import { claim, claimButton, namesake } from "../screens/claim.js";
import { isOwn, playerById } from "../view.js";
import { say, waitingWords } from "../words.js";

/** @param {Dealt} props */
export function Watching({ view, table }) {
  const offer = (/** @type {PlayerView} */ player, /** @type {number} */ seat) => {
    if (!view.me.free_seats?.includes(player.id)) return null;
    const label = say("watch.take", { name: player.name });
    return html`<button key=${player.id} class="row" aria-label=${label} aria-describedby="offer-${seat}"
      onClick=${() => send("take_seat", { player: player.id })}>
      ${avatar(player)}<span class="grow"><b>${label}</b> <small id="offer-${seat}">
        ${say("play.cards", { count: table.counts[seat] })} · ${say("rule.target.points", { count: table.scores[seat] })}
      </small></span></button>`;
  };
  const unnumbered = playerById(view, view.me.id)?.name.replace(/ \d+$/, "") ?? "";
  // Where nobody could allow it, asking would only lead back here.
  const othersHere = view.room.players.some(({ id, bot, away }) => !bot && !away && !isOwn(view, id));
  const earlierSelf = (view.room.controls || othersHere) && namesake(view, unnumbered);
  const swapFor = async (/** @type {PlayerView} */ player) =>
    (await leave(view.me.id ?? -1)).ok && claim(player, !!view.me.shared);
  return html`<div class="watching scroll"><p>${waitingWords(view)}</p>
    ${earlierSelf && claimButton(earlierSelf, () => swapFor(earlierSelf))}${view.room.players.map(offer)}</div>`;
}
