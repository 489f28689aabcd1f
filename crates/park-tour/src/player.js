// A frame is a number of steps along the route.
function makePlayer(inputText, cells) {
  const rows = inputText.trim().split("\n").slice(1);
  const size = rows.length;
  const [TREE, EMPTY, TURN, STRAIGHT, FULL] = [0, 1, 2, 3, 4];
  const COLOURS = [[17, 102, 68], [238, 51, 51], [255, 187, 102], [255, 238, 204], [255, 255, 255]];
  // With fewer pixels to a square, arcs would only blur the tints.
  const ARC_PIXELS = 5;
  const trees = Uint8Array.from(rows.join(""), (mark) => (mark === "*" ? TREE : EMPTY));

  // Visits the first steps with the offsets to the squares before and after, where both touch.
  function forEachPass(steps, visit) {
    const touches = (cell, offset) =>
      Math.abs(offset) === size || (Math.abs(offset) === 1 && Math.floor(cell / size) === Math.floor((cell + offset) / size));
    for (let step = 0; step < steps; step++) {
      const cell = cells[step];
      const [entry, exit] = [cells.at(step - 1) - cell, cells[(step + 1) % cells.length] - cell];
      if (entry !== exit && touches(cell, entry) && touches(cell, exit)) visit(cell, entry, exit);
    }
  }

  const tints = Object.assign(document.createElement("canvas"), { width: size, height: size });
  let tinted = { frame: -1, length: 0 };
  function tint(frame) {
    if (tinted.frame === frame) return tinted;
    const kinds = trees.slice();
    let length = 0;
    forEachPass(frame, (cell, entry, exit) => {
      kinds[cell] = entry === -exit ? STRAIGHT : kinds[cell] === EMPTY ? TURN : FULL;
      length += entry === -exit ? 1 : Math.PI / 4;
    });
    const image = new ImageData(size, size);
    image.data.fill(255);
    kinds.forEach((kind, cell) => {
      // A square is lost only once the route is over.
      const isPending = kind === EMPTY && (frame < cells.length || frame === 0);
      image.data.set(isPending ? [225, 232, 238] : COLOURS[kind], 4 * cell);
    });
    tints.getContext("2d").putImageData(image, 0, 0);
    return (tinted = { frame, length });
  }

  function draw(context, frame, view) {
    tint(frame);
    context.imageSmoothingEnabled = view.scale < 2;
    context.drawImage(tints, 0, 0);
    if (view.scale < ARC_PIXELS) return;
    const half = (offset) => (Math.abs(offset) === 1 ? [offset / 2, 0] : [0, Math.sign(offset) / 2]);
    context.beginPath();
    forEachPass(frame, (cell, entry, exit) => {
      const [x, y] = [(cell % size) + 0.5, Math.floor(cell / size) + 0.5];
      if (x < view.left - 1 || x > view.right + 1 || y < view.top - 1 || y > view.bottom + 1) return;
      const [[fromX, fromY], [toX, toY]] = [half(entry), half(exit)];
      context.moveTo(x + fromX, y + fromY);
      if (entry === -exit) context.lineTo(x + toX, y + toY);
      else context.arcTo(x, y, x + toX, y + toY, 0.5);
    });
    context.strokeStyle = "#14a";
    context.lineWidth = 0.12;
    context.stroke();
  }

  return {
    frames: cells.length,
    start: cells.length,
    draw,
    caption: (frame) => `Step ${frame} of ${cells.length}: length ${tint(frame).length.toFixed(2)}`,
    legend: "Green: trees. Length lost: none (white), 0.57 by a straight (cream), 0.79 by one turn (orange), 1.57 (red). Zoom in for the arcs.",
  };
}
