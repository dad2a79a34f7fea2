// Where the cards of a hand lie. They are spread so that each big numeral shows, for as long as there is
// room. After that they overlap, and leave a thumb's width of each.

// Pixels
export const THUMB = 44;
export const MARGIN = 10;
export const LIFT = 12;
const DROOP = 8;
const [SMALLEST, READABLE, MODEST, LARGEST] = [50, 56, 84, 124]; // a card's width

// In card widths: a card's height, and how much of it must show for its big numeral to be whole.
const TALL = 1.5;
const [NUMERAL_RIGHT, NUMERAL_BOTTOM] = [0.8, 1.22];

/** @typedef {{size: number, rows: number}} Grid */

/** @param {number} count @param {number} across @param {number} down @returns {Grid | undefined} */
function spread(count, across, down) {
  for (let size = LARGEST; size >= READABLE; size -= 2) {
    const rows = rowsFor(count, across, size, NUMERAL_RIGHT * size);
    if (TALL * size + DROOP + (rows - 1) * (NUMERAL_BOTTOM * size + LIFT / 2) <= down) return { size, rows };
  }
}

/** @param {number} count @param {number} across @param {number} down @returns {Grid} */
function packed(count, across, down) {
  const rowsAt = (/** @type {number} */ size) => rowsFor(count, across, size, THUMB);
  const needed = (/** @type {number} */ size) =>
    TALL * size + Math.max(DROOP, (rowsAt(size) - 1) * Math.max(THUMB, 0.66 * size));
  let size = MODEST;
  while (size > SMALLEST && needed(size) > down) size -= 2;
  return { size, rows: rowsAt(size) };
}

/** @param {number} count @param {number} across @param {number} size @param {number} step */
const rowsFor = (count, across, size, step) =>
  Math.ceil(count / Math.max(1, Math.floor((across - size) / step) + 1));

/** @param {number} count @param {number} width @param {number} height */
export function arrange(count, width, height) {
  const across = width - 2 * MARGIN;
  const down = height - LIFT - MARGIN;
  const open = spread(count, across - MARGIN, down); // a fan's ends lean outwards
  const { size, rows } = open ?? packed(count, across, down);
  const perRow = Math.ceil(count / rows);
  const step = Math.max(
    THUMB,
    Math.min(1.04 * size, (across - (open ? MARGIN : 0) - size) / Math.max(1, perRow - 1)),
  );
  const rowStep = Math.max(THUMB, Math.min(TALL * size, (down - TALL * size) / Math.max(1, rows - 1)));
  const top = LIFT + 4 + Math.max(0, (down - TALL * size - (rows - 1) * rowStep) / 2);
  const lift = rows === 1 ? LIFT : Math.min(LIFT, rowStep - (open ? NUMERAL_BOTTOM * size : THUMB));

  const topOf = (/** @type {number} */ index) => top + Math.floor(index / perRow) * rowStep;

  // A button is only the part of its card that nothing covers.
  const place = (/** @type {number} */ index) => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    const inRow = Math.min(perRow, count - row * perRow);
    const fromMiddle = column - (inRow - 1) / 2;
    const fan = open || rows === 1 ? fromMiddle / Math.max(2.5, inRow / 2) : 0;
    const x = (width - size) / 2 + fromMiddle * step;
    return {
      transform: `translate(${Math.round(x)}px, ${Math.round(topOf(index))}px)`,
      width: Math.ceil(column === inRow - 1 ? size : Math.min(size, step)),
      height: Math.ceil(row === rows - 1 ? TALL * size : rowStep - lift),
      "--fan": `translateY(${fan * fan * DROOP - 4}px) rotate(${fan * 5}deg)`,
    };
  };
  const depth = Math.floor(topOf(count - 1) + TALL * size);
  const style = { "--size": `${size}px`, "--lift": `${-lift}px`, "--depth": `${depth}px` };
  return { place, topOf, style, scrolls: depth > height };
}
