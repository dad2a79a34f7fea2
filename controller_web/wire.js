// Socket.IO's messages over Engine.IO, as in the head unit's wire.py. Socket.IO's own client would add an
// eighth to the first load, for reconnecting and queuing that a phone must not do.

import { Socket } from "engine.io-client";

// A message is one of these digits, then a number if it wants a reply, then JSON.
const [CONNECT, DISCONNECT, EVENT, REPLY, CONNECT_ERROR] = "01234";

/**
 * One connection, which is never opened again.
 * @param {object} auth @param {import("engine.io-client").SocketOptions} options
 * @param {object} listeners
 * @param {() => void} listeners.onOpen The transport works, but the head unit has yet to answer.
 * @param {Record<string, (data: any) => void>} listeners.events
 * @param {(refusal: Refusal) => void} listeners.onRefused
 * @param {(httpStatus?: unknown) => void} listeners.onLost
 */
export function openWire(auth, options, { onOpen, events, onRefused, onLost }) {
  const engine = new Socket(location.origin, { path: "/socket.io", ...options });
  /** By number. @type {Map<number, (reply: any) => void>} */
  const unanswered = new Map();
  let asked = 0;

  engine.on("open", () => {
    engine.send(CONNECT + JSON.stringify(auth));
    onOpen();
  });
  engine.on("message", (message) => {
    const [, kind, number, json] = /^(.)(\d*)(.*)/s.exec(message) ?? [];
    const data = JSON.parse(json || "null");
    if (kind === EVENT) events[data[0]]?.(data[1]);
    else if (kind === REPLY) answer(Number(number), data[0]);
    else if (kind === CONNECT_ERROR) onRefused(data.data);
    else if (kind === DISCONNECT) onLost();
  });
  engine.on("close", (_, cause) => onLost(cause && "description" in cause && cause.description));

  /** @param {number} number @param {unknown} reply */
  function answer(number, reply) {
    unanswered.get(number)?.(reply);
    unanswered.delete(number);
  }

  return {
    /** @param {[event: string, data?: object]} message @returns {Promise<any>} Null if it is closed first. */
    ask(...message) {
      asked += 1;
      engine.send(EVENT + asked + JSON.stringify(message));
      return new Promise((done) => unanswered.set(asked, done));
    },
    /** No listener hears any more of it. */
    close() {
      for (const event of /** @type {const} */ (["open", "message", "close"])) engine.off(event);
      // Engine.IO would wait for it to open first, and a WebSocket that hangs holds up the browser's next.
      if (engine.readyState === "opening") engine.transport.close();
      engine.close();
      for (const number of unanswered.keys()) answer(number, null);
    },
  };
}
