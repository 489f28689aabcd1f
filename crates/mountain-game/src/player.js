// A frame is a move: its path, over the heights that it leaves.
function makePlayer(inputText, cells) {
  const rows = inputText.trim().split("\n").map((row) => row.split(" ").map(Number));
  const cols = rows[0].length;
  const heights = rows.flat();
  const tallest = heights.reduce((a, b) => Math.max(a, b), 1);
  const place = (cell) => [cell % cols, Math.floor(cell / cols)];
  const READABLE_PIXELS = 16;

  // ends[move] is the number of steps up to the end of that move.
  const ends = [];
  cells.forEach((cell, step) => {
    const [[x, y], [lastX, lastY]] = [place(cell), place(cells[step - 1])];
    const continues = Math.abs(x - lastX) + Math.abs(y - lastY) === 1 && heights[cell] === heights[cells[step - 1]];
    if (!continues) ends.push(step);
    heights[cell]--;
  });
  ends.push(cells.length);
  let played = cells.length;

  function draw(context, frame, view) {
    while (played < ends[frame]) heights[cells[played++]]--;
    while (played > ends[frame]) heights[cells[--played]]++;
    heights.forEach((height, cell) => {
      context.fillStyle = `hsl(35,60%,${97 - (50 * height) / tallest}%)`;
      context.fillRect(...place(cell), 0.97, 0.97);
    });

    const path = cells.slice(ends[frame - 1] ?? 0, ends[frame]).map(place);
    context.lineCap = context.lineJoin = "round";
    for (const [points, colour, width] of [[path, "#6af", 0.45], [path.slice(0, 1), "#2c6", 0.85]]) {
      context.beginPath();
      [...points.slice(0, 1), ...points].forEach(([x, y], index) => context.lineTo(x + 0.5 + (index ? 0 : 0.01), y + 0.5));
      context.strokeStyle = colour;
      context.lineWidth = width;
      context.stroke();
    }

    if (view.scale < READABLE_PIXELS) return;
    // Browsers round tiny fonts, so the text is set large and scaled down.
    context.save();
    context.scale(0.01, 0.01);
    Object.assign(context, { font: "42px sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: "#000" });
    heights.forEach((height, cell) => {
      const [x, y] = place(cell);
      const isVisible = x + 1 > view.left && x < view.right && y + 1 > view.top && y < view.bottom;
      if (height > 0 && isVisible) context.fillText(height, 100 * x + 49, 100 * y + 51);
    });
    context.restore();
  }

  const frames = ends.length - 1;
  return {
    frames,
    start: 0,
    draw,
    caption: (frame) => `Move ${frame} of ${frames}` + (frame ? `: lowers ${ends[frame] - ends[frame - 1]} of the cells` : ""),
    legend: "Darker cells are higher. The latest move starts at the green dot.",
  };
}
