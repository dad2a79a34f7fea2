// The table's sounds. A browser allows none before a tap.

/** @type {AudioContext | null} */
let context = null;
let muted = false;
/** @type {Map<string, AudioBuffer>} */
const sounds = new Map();
/** @type {Set<AudioBufferSourceNode>} */
const playing = new Set();

export const isAudible = () => context !== null && !muted;

/** Call it from every tap: a browser may suspend sound again, and a download may have failed. */
export async function allowSound() {
  context ??= new AudioContext();
  context.resume();
  const decoder = context;
  const load = async (/** @type {string} */ name) => {
    const file = await (await fetch(`/static/sounds/${name}.wav`)).arrayBuffer();
    sounds.set(name, await decoder.decodeAudioData(file));
  };
  try {
    /** @type {string[]} */
    const names = await (await fetch("/static/sounds.json")).json();
    await Promise.all(names.filter((name) => !sounds.has(name)).map(load));
  } catch {
    // The head unit is out of reach, which the cover says.
  }
}

/** @param {boolean} wanted */
export function mute(wanted) {
  muted = wanted;
  hush();
}

/** @param {string} name */
export function play(name) {
  const buffer = sounds.get(name);
  // What is started while sound is suspended would all be heard later.
  if (muted || !buffer || context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.onended = () => playing.delete(source);
  playing.add(source);
  source.start();
}

export function hush() {
  for (const source of playing) source.stop();
}
