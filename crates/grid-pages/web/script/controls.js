// What the viewer's buttons, fields and keys do.

const ZOOM_FACTOR = 1.5;
/** A key pans by this share of the view. */
const PAN_SHARE = 1 / 8;
const LONG_STRIDE = 100;

/**
 * Each button's action, by the button's name.
 * @param {Viewer} viewer
 * @returns {Record<string, () => void>}
 */
function actionsOf(viewer) {
  const { camera, timeline } = viewer;
  return {
    play: () => timeline.togglePlay(),
    previous: () => viewer.goToFrame(viewer.frame - 1),
    next: () => viewer.goToFrame(timeline.frame + 1),
    fault: () => viewer.goToFault(),
    peak: () => viewer.chart?.chooseNextPeak(),
    "zoom-in": () => viewer.zoomBy(ZOOM_FACTOR),
    "zoom-out": () => viewer.zoomBy(1 / ZOOM_FACTOR),
    fit: () => camera.fit(),
    save: () => viewer.savePng(),
  };
}

/** @param {Viewer} viewer */
function connectControls(viewer) {
  const { root, timeline, replay } = viewer;
  for (const [name, action] of Object.entries(actionsOf(viewer))) {
    find(root, `[name=${name}]`, HTMLButtonElement).onclick = (event) => {
      action();
      // After a click, Space must play, and not press this button again.
      if (event.detail > 0) viewer.focus();
    };
  }

  const slider = find(root, "[name=slider]", HTMLInputElement);
  slider.oninput = () => viewer.goToFrame(slider.valueAsNumber);

  /** @type {(name: string, act: (field: HTMLInputElement) => void) => void} */
  const onEntry = (name, act) => {
    const field = find(root, `[name=${name}]`, HTMLInputElement);
    let isLeaving = false;
    const enter = () => field.value !== "" && !isLeaving && act(field);
    field.addEventListener("change", enter);
    // Enter goes there even if the text is the same, and Escape does not. Both give the keys back to the board.
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      if (event.key === "Enter") enter();
      isLeaving = true;
      viewer.focus();
      isLeaving = false;
    });
    field.addEventListener("blur", () => viewer.showTexts());
  };
  onEntry("step", (field) => viewer.goToFrame(field.valueAsNumber));
  onEntry("line", ({ valueAsNumber: line }) => {
    if (line === replay.faultLine) viewer.goToFault();
    else viewer.goToFrame(viewer.frames.ofLine(line));
  });
  onEntry("cell", (field) => {
    const cell = viewer.cellNamed(field.value);
    if (cell === undefined) viewer.remark("That is no cell of the board. Type its row and its column.");
    else viewer.goToCell(cell);
  });

  const speed = find(root, "[name=speed]", HTMLSelectElement);
  speed.append(...timeline.speeds.map((value) => new Option(`${formatNumber(value)}/s`, String(value))));
  speed.onchange = () => timeline.setSpeed(Number(speed.value));
}

/**
 * Does what a key asks of `viewer`, unless the browser or the element in focus has a use for that key.
 * @param {Viewer} viewer
 * @param {KeyboardEvent} event
 */
function pressKey(viewer, event) {
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches("select, input:not([type=range])");
  const isPressing = event.key === " " && target.matches("button, summary");
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isTyping || isPressing)
    return;

  const { board, camera, timeline } = viewer;
  const [actions, stride] = [actionsOf(viewer), event.shiftKey ? LONG_STRIDE : 1];
  /** @type {(right: number, down: number) => () => void} */
  const pan = (right, down) => () => {
    const view = board.view();
    const distance = PAN_SHARE * Math.min(view.right - view.left, view.bottom - view.top);
    camera.moveTo(camera.x + right * distance, camera.y + down * distance);
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    arrowleft: () => viewer.goToFrame(viewer.frame - stride),
    arrowright: () => viewer.goToFrame(timeline.frame + stride),
    home: () => viewer.goToFrame(0),
    end: () => viewer.goToFrame(timeline.last),
    " ": actions.play,
    "[": () => timeline.changeSpeed(-1),
    "]": () => timeline.changeSpeed(1),
    f: actions.fault,
    n: actions.peak,
    "+": actions["zoom-in"],
    "=": actions["zoom-in"],
    "-": actions["zoom-out"],
    0: actions.fit,
    p: actions.save,
    w: pan(0, -1),
    a: pan(-1, 0),
    s: pan(0, 1),
    d: pan(1, 0),
    i: () => viewer.moveSelection(0, -1),
    j: () => viewer.moveSelection(-1, 0),
    k: () => viewer.moveSelection(0, 1),
    l: () => viewer.moveSelection(1, 0),
  };
  const action = keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}
