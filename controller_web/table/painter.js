// Paints the head unit's frames on a canvas. It knows nothing of what they show.

const ID_BYTES = 4;

/** A painter is thrown away, with all that it was sent, at a lock and at the end of the connection. */
export class Painter {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** @type {Look} */
    this.look = {};
    /** @type {Map<number, ImageBitmap>} */
    this.pictures = new Map();
    /** @type {number[][]} */
    this.sprites = [];
    /** The backdrop and the spare, if they come as gray levels. @type {Map<number, Backdrop>} */
    this.backdrops = new Map();
  }

  /** Starts to decode at once. @param {ArrayBuffer} message @returns {Promise<void>} */
  async addPicture(message) {
    const png = new Blob([message.slice(ID_BYTES)], { type: "image/png" });
    this.pictures.set(new DataView(message).getUint32(0), await createImageBitmap(png));
  }

  /** Its pictures must have been added. @param {FrameMessage} frame */
  addFrame({ look, sprites, forget }) {
    Object.assign(this.look, look);
    this.sprites = sprites.flatMap((entry) =>
      entry.length === 2 ? this.sprites.slice(entry[0], entry[0] + entry[1]) : [entry],
    );
    const { backdrop, palette, spare, spare_palette } = this.look;
    const grays = [palette && backdrop, spare_palette && spare];
    for (const [id, old] of this.backdrops) {
      if (grays.includes(id)) continue;
      old.close();
      this.backdrops.delete(id);
    }
    for (const id of grays)
      if (id && !this.backdrops.has(id)) this.backdrops.set(id, new Backdrop(this.picture(id)));
    for (const id of forget) {
      this.picture(id).close();
      this.pictures.delete(id);
    }
  }

  paint() {
    const { size = [0, 0], drift = [0, 0], brightness = 255, swept = 0 } = this.look;
    const [width, height] = size;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    context.resetTransform();
    context.globalAlpha = 1;
    this.lay(context, this.look.backdrop, this.look.palette);
    if (swept) {
      context.save();
      context.beginPath();
      context.rect(0, 0, swept, height);
      context.clip();
      this.lay(context, this.look.spare, this.look.spare_palette);
      context.restore();
    }
    for (const [id, x, y, alpha, zoom, turn] of this.sprites) {
      const picture = this.picture(id);
      const [cos, sin] = [Math.cos, Math.sin].map((part) => zoom * part((turn * Math.PI) / 180));
      context.setTransform(cos, -sin, sin, cos, x + drift[0], y + drift[1]);
      context.globalAlpha = alpha / 255;
      context.drawImage(picture, -Math.floor(picture.width / 2), -Math.floor(picture.height / 2));
    }
    if (brightness < 255) {
      context.resetTransform();
      context.globalAlpha = 1 - brightness / 255;
      context.fillStyle = "#000";
      context.fillRect(0, 0, width, height);
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {number | null | undefined} id */
  lay(context, id, palette = "") {
    const [x, y] = this.look.drift ?? [0, 0];
    context.fillStyle = `#${palette.slice(0, 6) || "000"}`;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (!id) return;
    const picture = this.backdrops.get(id)?.colored(palette) ?? this.picture(id);
    if (!palette && (x || y)) context.drawImage(picture, 0, 0); // for the edge that it has drifted off
    context.drawImage(picture, x, y);
  }

  /** Browsers are slow to free pictures by themselves. */
  close() {
    for (const picture of this.pictures.values()) picture.close();
    for (const backdrop of this.backdrops.values()) backdrop.close();
  }

  /** @param {number} id */
  picture(id) {
    return /** @type {ImageBitmap} */ (this.pictures.get(id));
  }
}

/** A dark backdrop comes once, as gray levels. A change of color then only brings another palette. */
class Backdrop {
  /** @param {ImageBitmap} grays */
  constructor(grays) {
    const { width, height } = grays;
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    this.context.drawImage(grays, 0, 0);
    this.image = this.context.getImageData(0, 0, width, height);
    this.palette = "";
    const [levels, { data }] = [new Uint8Array(width * height), this.image];
    for (let pixel = 0; pixel < levels.length; pixel++) levels[pixel] = data[4 * pixel];
    this.levels = levels;
  }

  /** @param {string} palette */
  colored(palette) {
    if (palette !== this.palette) {
      const bytes = palette.replace(/.{6}/g, "$&ff").match(/../g) ?? [];
      const colors = new Uint32Array(Uint8Array.from(bytes, (byte) => Number.parseInt(byte, 16)).buffer);
      const [pixels, levels] = [new Uint32Array(this.image.data.buffer), this.levels];
      for (let pixel = 0; pixel < pixels.length; pixel++) pixels[pixel] = colors[levels[pixel]];
      this.context.putImageData(this.image, 0, 0);
      this.palette = palette;
    }
    return this.canvas;
  }

  close() {
    this.canvas.width = 0;
  }
}
