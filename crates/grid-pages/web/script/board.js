// The canvas: the player's drawing, then marks and rulers, which keep their size at any zoom.

const RULER_WIDTH = 34;
const RULER_HEIGHT = 18;
const MARK_COLOURS = {
  current: "#0a84ff",
  start: "#00b050",
  fault: "#e0f",
  selected: "#111",
  marked: "#00b3b3",
};

/**
 * @typedef {object} Marks
 * @property {number} [current] The cell of the latest step.
 * @property {number[]} routeStart
 * @property {number} [selected] The cell of the readout.
 * @property {number} [marked] The cell that the user has gone to.
 * @property {boolean} showsFault
 */

class Board {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Replay} replay
   * @param {Camera} camera
   */
  constructor(canvas, replay, camera) {
    this.canvas = canvas;
    this.replay = replay;
    this.camera = camera;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  view() {
    const { clientWidth, clientHeight } = this.canvas;
    return this.camera.view(Math.max(1, clientWidth - RULER_WIDTH), Math.max(1, clientHeight - RULER_HEIGHT));
  }

  /**
   * The point of the board under a pointer, in cells.
   * @param {{ clientX: number, clientY: number }} pointer
   */
  pointAt({ clientX, clientY }) {
    const [box, view] = [this.canvas.getBoundingClientRect(), this.view()];
    const x = view.left + (clientX - box.left - RULER_WIDTH) / view.scale;
    return { x, y: view.top + (clientY - box.top - RULER_HEIGHT) / view.scale };
  }

  /** @param {{ x: number, y: number }} point */
  cellAt({ x, y }) {
    const { rows, cols } = this.replay;
    return x >= 0 && x < cols && y >= 0 && y < rows ? Math.floor(y) * cols + Math.floor(x) : undefined;
  }

  /** @param {number} cell */
  centreOf(cell) {
    return { x: (cell % this.replay.cols) + 0.5, y: Math.floor(cell / this.replay.cols) + 0.5 };
  }

  /**
   * The smallest box round these cells.
   * @param {number[]} cells
   */
  boxOf(cells) {
    const centres = cells.map((cell) => this.centreOf(cell));
    const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs) - 0.5, Math.min(...ys) - 0.5];
    return { left, top, right: Math.max(...xs) + 0.5, bottom: Math.max(...ys) + 0.5 };
  }

  /** @param {number[]} cells */
  shows(cells) {
    const [box, view] = [this.boxOf(cells), this.view()];
    return (
      box.left >= view.left && box.right <= view.right && box.top >= view.top && box.bottom <= view.bottom
    );
  }

  /**
   * Moves the camera to `cells` if one is out of sight, or drawn with fewer pixels than `leastScale`.
   * It zooms out as far as they need.
   * @param {number[]} cells
   */
  reveal(cells, leastScale = 0) {
    const view = this.view();
    if (cells.length === 0 || (this.shows(cells) && view.scale >= 0.999 * leastScale)) return;
    const box = this.boxOf(cells);
    const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    const fitting = Math.min(
      (view.right - view.left) / (box.right - box.left),
      (view.bottom - view.top) / (box.bottom - box.top),
    );
    const factor = Math.min(Math.max(1, leastScale / view.scale), 0.99 * fitting);
    // Near an edge, the view stops at that edge and shows more of the board.
    /** @type {(wanted: number, span: number, count: number) => number} */
    const centre = (wanted, span, count) => {
      const margin = Math.min(count / 2, 0.45 * (span / factor));
      return clamp(wanted, margin, count - margin);
    };
    const { camera } = this;
    camera.moveTo(
      centre(x, view.right - view.left, camera.cols),
      centre(y, view.bottom - view.top, camera.rows),
      camera.zoom * factor,
    );
  }

  /**
   * @param {Player} player
   * @param {number} frame
   * @param {Marks} marks
   */
  draw(player, frame, marks) {
    const { canvas, context } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [view, style] = [this.view(), getComputedStyle(canvas)];
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = style.backgroundColor;
    context.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    context.translate(RULER_WIDTH, RULER_HEIGHT);

    context.save();
    context.scale(view.scale, view.scale);
    context.translate(-view.left, -view.top);
    player.draw(context, frame, view);
    context.restore();
    this.drawMarks(view, marks);
    this.drawRulers(view, style);
  }

  /**
   * @param {View} view
   * @param {Marks} marks
   */
  drawMarks(view, { current, routeStart, selected, marked, showsFault }) {
    const { context, replay } = this;
    /** @param {number} cell */
    const pixelOf = (cell) => {
      const { x, y } = this.centreOf(cell);
      return { x: (x - view.left) * view.scale, y: (y - view.top) * view.scale };
    };
    const radius = Math.max(7, 0.55 * view.scale);
    if (routeStart.length > 0) drawRouteStart(context, routeStart.map(pixelOf), radius);
    if (current !== undefined) drawRing(context, pixelOf(current), radius, MARK_COLOURS.current);
    if (marked !== undefined) drawRing(context, pixelOf(marked), radius + 3, MARK_COLOURS.marked);
    if (selected !== undefined) {
      const [{ x, y }, side] = [pixelOf(selected), Math.max(7, view.scale)];
      context.beginPath();
      context.rect(x - side / 2, y - side / 2, side, side);
      strokeWithHalo(context, MARK_COLOURS.selected, 2);
    }
    if (showsFault && replay.ringed) {
      const centre = pixelOf(replay.ringed[0] * replay.cols + replay.ringed[1]);
      drawRing(context, centre, radius + 6, MARK_COLOURS.fault);
      drawLabel(context, replay.ringLabel, centre, radius + 8, (view.right - view.left) * view.scale);
    }
  }

  /**
   * @param {View} view
   * @param {CSSStyleDeclaration} style
   */
  drawRulers(view, style) {
    const { canvas, context } = this;
    const { rows, cols, origin } = this.replay;
    // The rulers lie along the board's edges, or along the canvas's where those are out of sight.
    const [left, top] = [view.left, view.top].map((edge) => Math.max(0, -edge * view.scale));
    context.fillStyle = style.backgroundColor;
    context.fillRect(-RULER_WIDTH, -RULER_HEIGHT, canvas.clientWidth, RULER_HEIGHT);
    context.fillRect(-RULER_WIDTH, -RULER_HEIGHT, RULER_WIDTH, canvas.clientHeight);
    Object.assign(context, {
      fillStyle: style.color,
      font: "11px system-ui, sans-serif",
      textBaseline: "middle",
    });
    /** @type {(from: number, to: number, count: number, gap: number) => [string, number][]} */
    const labels = (from, to, count, gap) => {
      const stride = Math.max(1, roundStride(gap / view.scale));
      const numbers = multiples(
        stride,
        Math.max(0, from - 0.5) + origin,
        Math.min(count - 1, to - 0.5) + origin,
      );
      return numbers.map((number) => [String(number), (number - origin + 0.5 - from) * view.scale]);
    };
    context.textAlign = "center";
    for (const [label, x] of labels(view.left, view.right, cols, 7 * String(cols).length + 12)) {
      context.fillText(label, x, top - 10);
      context.fillRect(x - 0.5, top - 4, 1, 3);
    }
    context.textAlign = "right";
    for (const [label, y] of labels(view.top, view.bottom, rows, 20)) {
      context.fillText(label, left - 6, y);
      context.fillRect(left - 4, y - 0.5, 3, 1);
    }
  }
}
