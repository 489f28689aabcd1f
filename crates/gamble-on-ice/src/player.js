// A frame is a turn: the robot's probability after that turn's slide and rock.
function makePlayer(inputText, cells) {
  const rows = inputText.trim().split("\n").slice(1);
  const size = rows.length;
  const DECADES = 6;
  const TURNS_PER_SNAPSHOT = 32;
  // The turn after which each cell is a rock.
  const rockFrom = Float64Array.from(rows.join(""), (mark) => (mark === "#" ? 0 : Infinity));
  const free = rockFrom.filter((turn) => turn > 0).length;
  cells.forEach((cell, index) => (rockFrom[cell] = index + 1));

  function play(before, turn) {
    const after = new Float64Array(size * size);
    for (const [along, across] of [[1, size], [size, 1]]) {
      for (let line = 0; line < size; line++) {
        let first = line * across;
        let sum = 0;
        for (let place = 0, cell = first; place <= size; place++, cell += along) {
          if (place < size && rockFrom[cell] >= turn) {
            sum += before[cell];
            continue;
          }
          if (sum > 0) {
            after[first] += sum / 4;
            after[cell - along] += sum / 4;
          }
          first = cell + along;
          sum = 0;
        }
      }
    }
    after[cells[turn - 1]] = 0;
    return after;
  }

  let probability = rockFrom.map((turn) => (turn > 0 ? 1 / free : 0));
  const snapshots = [probability];
  const curve = [1];
  for (let turn = 1; turn <= cells.length; turn++) {
    probability = play(probability, turn);
    curve.push(probability.reduce((sum, share) => sum + share));
    if (turn % TURNS_PER_SNAPSHOT === 0) snapshots.push(probability);
  }

  function draw(context, frame) {
    const snapshot = Math.floor(frame / TURNS_PER_SNAPSHOT);
    let probability = snapshots[snapshot];
    for (let turn = snapshot * TURNS_PER_SNAPSHOT + 1; turn <= frame; turn++) probability = play(probability, turn);
    probability.forEach((share, cell) => {
      const heat = 1 + Math.log10(share) / DECADES;
      if (rockFrom[cell] === 0) context.fillStyle = "#234";
      else if (rockFrom[cell] <= frame) context.fillStyle = rockFrom[cell] === frame ? "#17f" : "#89a";
      else context.fillStyle = heat > 0 ? `hsl(${60 - 60 * heat},100%,${92 - 47 * heat}%)` : "#eef6fb";
      context.fillRect(cell % size, Math.floor(cell / size), 0.95, 0.95);
    });
  }

  return {
    frames: cells.length,
    start: 0,
    curve,
    draw,
    caption: (frame) => `Turn ${frame} of ${cells.length}: alive with probability ${curve[frame].toFixed(6)}`,
    legend: "Dark: first rocks. Grey: dropped rocks. Blue: the latest. Yellow to red: probability from 1e-6 to 1. Curve: survival.",
  };
}
