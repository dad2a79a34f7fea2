// Events, as the lines under the pile tell them.

/** What can bring a penalty on, apart from a card. @type {EventView["kind"][]} */
const FAULTS = ["catch", "forgot", "challenge_won", "challenge_lost"];

/** A view's events, each penalty with its cause. @param {PhoneView} view @returns {News[]} */
export function newsOf({ events, table }) {
  return events.flatMap((event, index) => {
    if (event.kind === "react") return [];
    if (event.kind !== "penalty") return event;
    const earlier = events.slice(0, index).filter(({ kind }) => kind !== "reshuffle");
    const fault = earlier.slice(-1).find(({ kind }) => FAULTS.includes(kind));
    const played = earlier.filter(({ card }) => card).pop();
    // A stacked penalty is taken a turn after the card, which still lies on top.
    return { ...event, cause: fault ?? played ?? { n: 0, kind: "pending", card: table?.top } };
  });
}
