// The viewers of one case, side by side. They share a camera, a timeline, the keyboard and the address.

class Stage {
  /**
   * @param {HTMLElement} container
   * @param {Replay[]} replays Of one input.
   */
  constructor(container, replays) {
    const players = replays.map((replay) => makePlayer(replay.input, replay.cells, replay));
    const camera = (this.camera = new Camera(replays[0]));
    const timeline = (this.timeline = new Timeline(Math.max(...players.map((player) => player.frames))));
    const barHeights = replays.flatMap((replay) => replay.chart?.bars ?? []).map((bar) => sum(bar.values));
    const template = find(document, "#viewer", HTMLTemplateElement).content;
    this.viewers = replays.map((replay, side) => {
      const root = container.appendChild(find(document.importNode(template, true), ".viewer", HTMLElement));
      return new Viewer(root, replay, players[side], { camera, timeline, barHeights });
    });
    this.frameKey = this.viewers[0].frameName.toLowerCase();
    /** Where there is room for one viewer only, this one is shown. */
    this.front = this.viewers[0];
    for (const shared of [camera, timeline])
      shared.addEventListener("change", () => keepInAddress(() => this.addressFields()));
    timeline.addEventListener("advance", () => this.active().revealStep());
    this.restore();

    this.closing = new AbortController();
    const { signal } = this.closing;
    document.addEventListener("keydown", (event) => pressKey(this.active(), event), { signal });
    darkScheme.addEventListener("change", () => this.viewers.forEach((viewer) => viewer.refresh()), {
      signal,
    });
  }

  /** The viewer that the keys go to, and whose step the camera follows. */
  active() {
    return this.viewers.find((viewer) => viewer.root.contains(document.activeElement)) ?? this.front;
  }

  showOtherSide() {
    updateAddress({ side: this.front === this.viewers[0] ? undefined : "old" });
    this.showAddressedSide();
  }

  showAddressedSide() {
    this.front = this.viewers[readAddress().get("side") === "old" ? 0 : this.viewers.length - 1];
    for (const viewer of this.viewers) viewer.root.classList.toggle("behind", viewer !== this.front);
  }

  addressFields() {
    const [cell, mark] = [this.camera.selected, this.camera.marked].map((cell) =>
      cell === undefined ? undefined : this.front.nameOf(cell).replace(" ", ","),
    );
    return { [this.frameKey]: String(this.timeline.frame), view: String(this.camera), cell, mark };
  }

  /** Shows what the address says. Without a frame, that is where an illegal answer ends, if there is one. */
  restore() {
    this.showAddressedSide();
    const address = readAddress();
    const frame = parseInt(address.get(this.frameKey) ?? "");
    const faulty = [this.front, ...this.viewers].find(
      (viewer) => !viewer.replay.isLegal && viewer.frames.last > 0,
    );
    const firstFrame = faulty?.frames.last ?? Math.max(...this.viewers.map((viewer) => viewer.player.start));
    this.timeline.seek(Number.isFinite(frame) ? frame : firstFrame);
    this.camera.restore(address.get("view"));
    this.camera.select(this.front.cellNamed(address.get("cell") ?? ""));
    this.camera.mark(this.front.cellNamed(address.get("mark") ?? ""));
    forgetPendingAddress();
  }

  close() {
    this.closing.abort();
    this.timeline.pause();
    this.viewers.forEach((viewer) => viewer.close());
    forgetPendingAddress();
  }
}
