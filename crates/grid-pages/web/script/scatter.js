// A plot with a point for each case.

/** A click takes the nearest point within this many pixels, which is about a finger's reach. */
const POINT_REACH = 20;
/** The height of a lane of failures, with its label. */
const LANE_PIXELS = 28;

/**
 * A little more than the range of `values`.
 * @param {number[]} values
 */
function paddedRange(values) {
  const low = values.reduce((least, value) => Math.min(least, value), values[0] ?? 0);
  const high = values.reduce((most, value) => Math.max(most, value), low);
  const margin = 0.07 * (high - low) || 1;
  return { from: low - margin, to: high + margin };
}

/**
 * A failure that has no place on the scale stands above the plot, in a lane for its kind.
 * @param {SVGSVGElement} svg
 * @param {Scatter} scatter
 * @param {(row: number) => string} nameOf
 * @param {(row: number) => void} onChoice
 */
function drawScatter(svg, { xLabel, yLabel, points, rules, band }, nameOf, onChoice) {
  const onScale = points.flatMap((point) => point.y ?? []);
  const lanes = [...new Set(points.filter((point) => point.y === null).map((point) => point.failure))].sort();
  const xs = points.map((point) => point.x);
  const { x, y, left, right } = drawAxes(
    svg,
    { label: xLabel, ...paddedRange(xs) },
    { label: yLabel, ...paddedRange([...onScale, ...rules.map((rule) => rule.y)]) },
    { x: xs.every(Number.isInteger), y: onScale.every(Number.isInteger) },
    8 + lanes.length * LANE_PIXELS,
  );
  const laneY = (/** @type {string | null} */ failure) => (lanes.indexOf(failure) + 1) * LANE_PIXELS - 8;
  const yOf = (/** @type {Point} */ point) => (point.y === null ? laneY(point.failure) : y(point.y));

  for (const lane of lanes) {
    addSvg(svg, "path", { class: "lane", d: `M${left} ${laneY(lane)}H${right}` });
    addSvg(svg, "text", { x: left, y: laneY(lane) - 9 }, lane ?? "");
  }
  if (band)
    addSvg(svg, "path", { class: "band", d: `M${left} ${y(band[0])}H${right}V${y(band[1])}H${left}z` });
  for (const rule of rules)
    addSvg(svg, "path", { class: rule.label ? "rule" : "axis", d: `M${left} ${y(rule.y)}H${right}` });
  for (const point of points) {
    const [cx, cy] = [x(point.x), yOf(point)];
    const tick = { class: "fixed", d: `M${cx - 4} ${cy}l3 4l6-8` };
    const cross = { class: "failure", d: `M${cx - 4} ${cy - 4}l8 8m0-8l-8 8` };
    const mark = point.failure
      ? addSvg(svg, "path", point.failure === "fixed" ? tick : cross)
      : addSvg(svg, "circle", { cx, cy, r: 3.5 });
    addSvg(
      mark,
      "title",
      {},
      `${nameOf(point.row)}: ${point.y === null ? point.failure : formatNumber(point.y)}`,
    );
  }
  svg.onclick = (event) => {
    const box = svg.getBoundingClientRect();
    /** @param {Point} point */
    const distance = (point) =>
      Math.hypot(box.left + x(point.x) - event.clientX, box.top + yOf(point) - event.clientY);
    const nearest = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
    if (distance(nearest) <= POINT_REACH) onChoice(nearest.row);
  };
}
