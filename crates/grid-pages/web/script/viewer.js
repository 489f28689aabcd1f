// One replay: its board, its chart, and the text that says what is shown.

/** Going to a place zooms in until a cell has this many pixels. */
const READABLE_SCALE = 14;

class Viewer {
  /**
   * @param {HTMLElement} root A copy of the viewer's template, in the document.
   * @param {Replay} replay
   * @param {Player} player
   * @param {{ camera: Camera, timeline: Timeline, barHeights: number[] }} shared With the other side, if any.
   */
  constructor(root, replay, player, { camera, timeline, barHeights }) {
    this.root = root;
    this.replay = replay;
    this.player = player;
    this.camera = camera;
    this.timeline = timeline;
    this.frames = new Frames(replay, player);
    this.frameName = player.frameName ?? "Step";
    /** The timeline's frame, unless this answer ends before it. */
    this.frame = 0;
    this.board = new Board(find(root, "canvas", HTMLCanvasElement), replay, camera);
    this.pendingDraw = 0;
    this.shownKeys = "";
    camera.addEventListener("change", () => this.redraw());
    timeline.addEventListener("change", () => this.followTimeline());

    const figure = this.part("figure");
    this.chart =
      replay.chart && new LossChart(figure, replay.chart, barHeights, (bar, text) => this.goToBar(bar, text));
    this.showFixedParts();
    connectControls(this);
    followGestures(this.board, (cell) => camera.select(cell));
    this.resizing = new ResizeObserver(() => this.refresh());
    this.resizing.observe(this.board.canvas);
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  showFixedParts() {
    const { replay, player, timeline } = this;
    const texts = {
      h2: replay.title,
      ".verdict": replay.verdict,
      ".legend": (player.frames > 0 && player.legend) || "",
      ".unit": this.frameName,
      pre: replay.stderr,
    };
    for (const [selector, text] of Object.entries(texts)) this.part(selector).textContent = text;
    this.part(".verdict").classList.toggle("failed", replay.isFailed);
    const isShown = {
      ".playback": timeline.last > 0,
      ".caption": replay.isAnswered,
      "[name=fault]": replay.faultLine !== null,
      "[name=peak]": Boolean(this.chart?.peaks.length),
      figure: replay.chart !== null,
      ".stderr": replay.stderr !== "",
    };
    for (const [selector, shown] of Object.entries(isShown)) this.part(selector).hidden = !shown;
    for (const name of ["slider", "step"])
      this.part(`[name=${name}]`).setAttribute("max", String(timeline.last));
  }

  /** Draws again all that depends on the size or the colour scheme. */
  refresh() {
    this.chart?.draw();
    this.draw();
  }

  followTimeline() {
    const frame = Math.min(this.timeline.frame, this.frames.last);
    if (frame !== this.frame) {
      this.frame = frame;
      this.forgetPlace();
      this.chart?.mark(this.chart.chart.isOverSteps ? this.frames.stepsAt(frame) : NaN);
    }
    this.redraw();
  }

  redraw() {
    this.pendingDraw ||= requestAnimationFrame(() => this.draw());
    this.showTexts();
  }

  draw() {
    cancelAnimationFrame(this.pendingDraw);
    this.pendingDraw = 0;
    const { player, frame } = this;
    const marks = {
      current: this.frames.stepsOf(frame).at(-1)?.cell,
      routeStart: player.routeStart?.(frame) ?? [],
      selected: this.camera.selected,
      marked: this.camera.marked,
      showsFault: frame === this.frames.last,
    };
    this.board.draw(player, frame, marks);
    this.setText(".hint", player.hint?.(this.board.view()) ?? "");
    // The remark keeps to the half of the board that does not hold the mark.
    const isMarkHigh = this.board.centreOf(marks.marked ?? NaN).y < this.camera.y;
    this.part(".remark").classList.toggle("low", isMarkHigh);
    this.showKeys(marks);
  }

  /** @param {Marks} marks The keys name only what is drawn. */
  showKeys({ current, routeStart, marked }) {
    const colours = this.player.key(this.frame, darkScheme.matches);
    /** @type {[string, string][]} */
    const rings = current === undefined ? [] : [[MARK_COLOURS.current, "latest step"]];
    if (routeStart.length > 0)
      rings.push([MARK_COLOURS.start, routeStart.length > 1 ? "start and direction" : "start"]);
    if (marked !== undefined) rings.push([MARK_COLOURS.marked, "marked cell"]);
    if (String([colours, rings]) === this.shownKeys) return;
    this.shownKeys = String([colours, rings]);
    showKey(this.part(".key"), colours);
    showKey(this.part(".rings"), rings);
  }

  showTexts() {
    const { player, timeline, frame } = this;
    const { selected } = this.camera;
    const steps = this.frames.stepsOf(frame);
    const [first, last] = [steps[0], steps.at(-1)];
    const sentences = [player.caption(frame)];
    if (last) {
      const cells =
        first.cell === last.cell
          ? `Cell ${this.nameOf(last.cell)}`
          : `Cells ${this.nameOf(first.cell)} to ${this.nameOf(last.cell)}`;
      sentences.push(
        `${cells}, ${first.line === last.line ? `line ${last.line}` : `lines ${first.line} to ${last.line}`}`,
      );
    }
    sentences.push(this.replay.isFailed ? "This answer scores 0" : `Score so far: ${player.score(frame)}`);
    const facts =
      selected === undefined ? [] : [`Cell ${this.nameOf(selected)}`, player.readout(frame, selected)];
    this.setText(".caption", sentences.join(".\n") + ".");
    this.setText(".readout", facts.join(": "));
    this.setText("[name=play]", timeline.playing ? "Pause" : "Play");

    const values = {
      slider: timeline.frame,
      step: timeline.frame,
      line: first?.line ?? "",
      speed: timeline.speed,
    };
    for (const [name, value] of Object.entries(values)) {
      const field = /** @type {HTMLInputElement} */ (this.part(`[name=${name}]`));
      // What the user is typing stays.
      if (!field.matches("[type=number]:focus")) field.value = String(value);
    }
  }

  /**
   * Text that has not changed is left alone, as setting it would make the browser lay it out again.
   * @param {string} selector
   * @param {string} text
   */
  setText(selector, text) {
    const element = this.part(selector);
    if (element.textContent !== text) element.textContent = text;
  }

  /** @param {number} cell Its row and column, as answers count them. */
  nameOf(cell) {
    const { cols, origin } = this.replay;
    return `${Math.floor(cell / cols) + origin} ${(cell % cols) + origin}`;
  }

  /** @param {string} name A row and a column, as answers count them. */
  cellNamed(name) {
    const [row, col] = (name.match(/-?\d+/g) ?? []).map((number) => Number(number) - this.replay.origin);
    return this.board.cellAt({ x: col, y: row });
  }

  focus() {
    this.board.canvas.focus({ preventScroll: true });
  }

  /** @param {string} text What to say of the latest jump. */
  remark(text) {
    this.setText(".remark", text);
  }

  /** Takes away the mark of the latest jump, and what was said of it. */
  forgetPlace() {
    this.remark("");
    this.camera.mark(undefined);
  }

  /** @type {(right: number, down: number) => void} */
  moveSelection(right, down) {
    const { board, camera } = this;
    const from = camera.selected === undefined ? undefined : board.centreOf(camera.selected);
    const wanted = from ? { x: from.x + right, y: from.y + down } : camera;
    const cell = board.cellAt({
      x: clamp(wanted.x, 0, camera.cols - 1),
      y: clamp(wanted.y, 0, camera.rows - 1),
    });
    camera.select(cell);
    if (cell !== undefined) board.reveal([cell]);
  }

  cellsOfStep() {
    return this.frames.stepsOf(this.frame).map((step) => step.cell);
  }

  revealStep() {
    this.board.reveal(this.cellsOfStep());
  }

  /**
   * Keeps a cell or a step that the user has gone to in view, unless they have panned away from it.
   * @param {number} factor
   */
  zoomBy(factor) {
    const { board, camera } = this;
    const step = this.frame === this.player.start ? [] : this.cellsOfStep();
    const cells = camera.marked === undefined ? step : [camera.marked];
    const isFollowed = cells.length > 0 && board.shows(cells);
    camera.zoomBy(factor, board.view());
    if (isFollowed && cells.length === 1) board.reveal(cells);
    else if (isFollowed && !board.shows(cells)) {
      // `reveal` would zoom out again to show all of a long move.
      const { left, top, right, bottom } = board.boxOf(cells);
      camera.moveTo((left + right) / 2, (top + bottom) / 2);
    }
  }

  /** @param {number} frame */
  goToFrame(frame) {
    this.forgetPlace();
    this.timeline.seek(frame);
    this.revealStep();
  }

  /** @param {number} cell */
  goToCell(cell) {
    this.remark("");
    this.camera.select(cell);
    this.camera.mark(cell);
    this.board.reveal([cell], READABLE_SCALE);
  }

  goToFault() {
    const { faultLine, ringed, cols } = this.replay;
    if (faultLine === null) return;
    this.timeline.seek(this.frames.last);
    if (ringed) this.goToCell(ringed[0] * cols + ringed[1]);
    else this.remark(`The fault on line ${faultLine} has no place on the board.`);
  }

  /** @type {(bar: Bar, description: string) => void} */
  goToBar(bar, description) {
    this.timeline.seek(this.frames.ofSteps(bar.steps));
    this.goToCell(bar.cell[0] * this.replay.cols + bar.cell[1]);
    // On a mountain, the bar leads to a whole move.
    if (this.cellsOfStep().length > 1) this.revealStep();
    this.remark(description);
  }

  savePng() {
    this.draw();
    const download = `${this.replay.title}-${this.frame}`.replace(/[^\p{L}\p{N}]+/gu, "-") + ".png";
    Object.assign(document.createElement("a"), { href: this.board.canvas.toDataURL(), download }).click();
  }

  close() {
    this.resizing.disconnect();
    cancelAnimationFrame(this.pendingDraw);
    this.root.remove();
  }
}
