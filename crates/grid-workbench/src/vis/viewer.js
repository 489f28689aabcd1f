// The controls, for any problem. Its `makePlayer(inputText, cells)` takes row-major indices and
// returns { frames, start, legend, caption(frame), draw(context, frame, view), curve? }.
// Frames run from 0 to `frames`; `draw` works in cell units; `curve` has a value from 0 to 1 each.
const player = makePlayer(data.input, data.cells);
const element = (id) => document.getElementById(id);
const [board, curve, slider, play] = ["board", "curve", "slider", "play"].map(element);
const PLAY_SECONDS = 30;
const MOST_PIXELS_PER_CELL = 200;
const view = { scale: 1, left: 0, top: 0, right: 0, bottom: 0 };
let frame = 0;
let timer = null;
let redrawPending = false;

function blankContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

function drawBoard() {
  const context = blankContext(board);
  view.right = view.left + board.clientWidth / view.scale;
  view.bottom = view.top + board.clientHeight / view.scale;
  context.scale(view.scale, view.scale);
  context.translate(-view.left, -view.top);
  player.draw(context, frame, view);
  if (data.culprit && frame === player.frames) {
    const [row, col] = data.culprit;
    context.beginPath();
    context.arc(col + 0.5, row + 0.5, Math.max(0.6, 14 / view.scale), 0, 2 * Math.PI);
    context.strokeStyle = "#e0f";
    context.lineWidth = 4 / view.scale;
    context.stroke();
  }
}

function drawCurve() {
  const context = blankContext(curve);
  const x = (at) => (at / Math.max(1, player.frames)) * (curve.clientWidth - 2) + 1;
  player.curve.forEach((value, at) => context.lineTo(x(at), 4 + (1 - value) * (curve.clientHeight - 8)));
  context.strokeStyle = "#17a";
  context.lineWidth = 2;
  context.stroke();
  context.fillStyle = "#d22";
  context.fillRect(x(frame) - 1, 0, 2, curve.clientHeight);
}

function redraw() {
  if (redrawPending) return;
  redrawPending = true;
  requestAnimationFrame(() => {
    redrawPending = false;
    drawBoard();
    if (player.curve) drawCurve();
  });
}

function show(wanted) {
  frame = Math.max(0, Math.min(player.frames, wanted));
  slider.value = frame;
  element("caption").textContent = player.caption(frame);
  redraw();
}

function pause() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

function togglePlay() {
  if (timer) return pause();
  if (frame === player.frames) show(0);
  const perSecond = Math.max(3, player.frames / PLAY_SECONDS);
  const stride = Math.ceil(perSecond / 30);
  play.textContent = "Pause";
  timer = setInterval(() => {
    show(frame + stride);
    if (frame === player.frames) pause();
  }, (1000 * stride) / perSecond);
}

const fittingScale = () => 0.98 * Math.min(board.clientWidth / data.cols, board.clientHeight / data.rows);

function fit() {
  view.scale = fittingScale();
  view.left = (data.cols - board.clientWidth / view.scale) / 2;
  view.top = (data.rows - board.clientHeight / view.scale) / 2;
  redraw();
}

function zoom(factor, x = board.clientWidth / 2, y = board.clientHeight / 2) {
  const scale = Math.max(fittingScale() / 2, Math.min(MOST_PIXELS_PER_CELL, view.scale * factor));
  view.left += x / view.scale - x / scale;
  view.top += y / view.scale - y / scale;
  view.scale = scale;
  redraw();
}

function seek(wanted) {
  pause();
  show(wanted);
}

play.onclick = togglePlay;
element("fit").onclick = window.onresize = fit;
slider.oninput = () => seek(Number(slider.value));
board.onpointerdown = (event) => board.setPointerCapture(event.pointerId);
board.onpointermove = (event) => {
  if (!board.hasPointerCapture(event.pointerId)) return;
  view.left -= event.movementX / view.scale;
  view.top -= event.movementY / view.scale;
  redraw();
};
board.onwheel = (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
};
document.onkeydown = (event) => {
  const stride = event.shiftKey ? 100 : 1;
  const action = {
    ArrowLeft: () => seek(frame - stride),
    ArrowRight: () => seek(frame + stride),
    Home: () => seek(0),
    End: () => seek(player.frames),
    " ": togglePlay,
    "+": () => zoom(1.5),
    "=": () => zoom(1.5),
    "-": () => zoom(1 / 1.5),
  }[event.key];
  // The browser keeps its shortcuts, and a focused button its own use of Space.
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || (event.key === " " && event.target.matches("button"));
  if (!action || isTaken) return;
  event.preventDefault();
  action();
};

document.title = element("title").textContent = data.title;
element("verdict").textContent = data.verdict;
element("verdict").classList.toggle("illegal", data.illegal);
element("legend").textContent = player.legend;
curve.hidden = !player.curve;
slider.max = player.frames;
show(data.illegal ? player.frames : player.start);
fit();
