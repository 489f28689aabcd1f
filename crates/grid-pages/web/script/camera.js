// Which part of a board is shown, and which cell is read. The part is kept as a centre and a zoom, so it
// survives a change of size, and two boards can share it.

const LEAST_ZOOM = 0.5;
const MOST_PIXELS_PER_CELL = 200;

class Camera extends EventTarget {
  /** @param {{ rows: number, cols: number }} board */
  constructor({ rows, cols }) {
    super();
    this.rows = rows;
    this.cols = cols;
    this.x = cols / 2;
    this.y = rows / 2;
    /** 1 shows the whole board. */
    this.zoom = 1;
    /** @type {number | undefined} The cell of the readout. */
    this.selected = undefined;
    /** @type {number | undefined} The cell that the user has gone to. It does not follow the pointer. */
    this.marked = undefined;
  }

  /** @param {number | undefined} cell */
  mark(cell) {
    if (cell === this.marked) return;
    this.marked = cell;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number | undefined} cell */
  select(cell) {
    if (cell === this.selected) return;
    this.selected = cell;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * What an area of so many pixels shows.
   * @param {number} width
   * @param {number} height
   * @returns {View}
   */
  view(width, height) {
    const scale = 0.98 * this.zoom * Math.min(width / this.cols, height / this.rows);
    const [left, top] = [this.x - width / scale / 2, this.y - height / scale / 2];
    const [right, bottom] = [left + width / scale, top + height / scale];
    return { scale, left, top, right, bottom, isDark: darkScheme.matches };
  }

  /**
   * The centre stays on the board, so that the board cannot be lost.
   * @param {number} x
   * @param {number} y
   * @param {number} [zoom]
   */
  moveTo(x, y, zoom = this.zoom) {
    // With few digits, the address can hold the view exactly.
    const rounded = (/** @type {number} */ value) => Number(value.toFixed(3));
    this.x = rounded(clamp(x, 0, this.cols));
    this.y = rounded(clamp(y, 0, this.rows));
    this.zoom = rounded(clamp(zoom, LEAST_ZOOM, Math.max(this.rows, this.cols)));
    this.dispatchEvent(new Event("change"));
  }

  fit() {
    this.moveTo(this.cols / 2, this.rows / 2, 1);
  }

  /**
   * Zooms by `factor`, and keeps the point at `x`, `y` where it is.
   * @param {number} factor
   * @param {View} view
   */
  zoomBy(factor, view, x = this.x, y = this.y) {
    const mostZoom = Math.max(1, (this.zoom * MOST_PIXELS_PER_CELL) / view.scale);
    const zoom = clamp(this.zoom * factor, LEAST_ZOOM, Math.min(mostZoom, Math.max(this.rows, this.cols)));
    const shrinking = this.zoom / zoom;
    this.moveTo(x + (this.x - x) * shrinking, y + (this.y - y) * shrinking, zoom);
  }

  /** The row and column of the centre, and the zoom. */
  toString() {
    return [this.y, this.x, this.zoom].join(",");
  }

  /** @param {string | null} text What `toString` gave. Anything else shows the whole board. */
  restore(text) {
    const [y, x, zoom] = (text ?? "").split(",").map(Number);
    if ([y, x, zoom].every(Number.isFinite)) this.moveTo(x, y, zoom);
    else this.fit();
  }
}
