// The background comes once, as gray levels. A change of color then only brings another palette.

export class Backdrop {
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
