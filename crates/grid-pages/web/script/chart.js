// The chart of where an answer's points go. Each bar leads to a place in the replay.

/** The tallest bars are called peaks and not losses, as a page cannot tell what could have been avoided. */
const MOST_PEAKS = 10;
/** A lower bar is no peak. It is about one point of ice, one move, or one square of a park. */
const LEAST_PEAK = 0.5;
/** A click takes the tallest bar within this many pixels, as a bar can be too thin to hit. */
const CLICK_REACH = 6;

class LossChart {
  /**
   * @param {HTMLElement} figure
   * @param {Chart} chart
   * @param {number[]} scaleHeights The heights that the scale must span, which two charts can share.
   * @param {(bar: Bar, description: string) => void} onChoice
   */
  constructor(figure, chart, scaleHeights, onChoice) {
    this.chart = chart;
    this.scaleHeights = scaleHeights;
    this.onChoice = onChoice;
    this.svg = find(figure, "svg", SVGSVGElement);
    this.totals = chart.bars.map((bar) => sum(bar.values));
    const bySize = [...this.totals.keys()].sort((a, b) => this.totals[b] - this.totals[a]);
    this.peaks = bySize.slice(0, MOST_PEAKS).filter((index) => this.totals[index] >= LEAST_PEAK);
    /** The index of the chosen bar, and the value of x that is marked. */
    this.chosen = -1;
    this.marked = NaN;
    this.pixelOf = (/** @type {number} */ x) => x;

    find(figure, "figcaption", HTMLElement).textContent = chart.title;
    /** @type {[string, string][]} */
    const parts = chart.series.flatMap((name, part) => {
      const total = sum(chart.bars.map((bar) => bar.values[part]));
      return total > 0 ? [[`var(--series-${part})`, `${name}: ${formatNumber(total)}`]] : [];
    });
    showKey(find(figure, "ul", HTMLElement), parts);
    this.svg.onclick = (event) =>
      this.choose(this.barNear(event.clientX - this.svg.getBoundingClientRect().left));
    this.svg.onkeydown = (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      this.choose(clamp(this.chosen + direction, 0, chart.bars.length - 1));
    };
  }

  draw() {
    const { chart, svg, scaleHeights } = this;
    const { isLogarithmic, range, barWidth } = chart;
    const tallest = scaleHeights.reduce((most, height) => Math.max(most, height));
    const shortest = scaleHeights.reduce((least, height) => Math.min(least, height));
    const floor = isLogarithmic ? 10 ** Math.floor(Math.log10(shortest / 2)) : 0;
    const xAxis = { label: chart.xLabel, from: range[0] - 0.5, to: range[1] + 0.5 };
    const yAxis = {
      label: chart.yLabel,
      from: floor,
      to: tallest * (isLogarithmic ? 2 : 1.05),
      isLogarithmic,
    };
    const { x, y, top, bottom } = drawAxes(svg, xAxis, yAxis, {
      x: true,
      y: scaleHeights.every(Number.isInteger),
    });
    this.pixelOf = x;

    chart.bars[0].values.forEach((_, part) => {
      const outlines = chart.bars.map(({ x: first, values }) => {
        const [left, right] = [x(first - 0.5), x(first - 0.5 + barWidth)];
        const width = Math.max(1.5, 0.85 * (right - left));
        const [low, high] = [part, part + 1].map((parts) => y(sum(values.slice(0, parts))));
        return `M${(left + right - width) / 2} ${low}V${high}h${width}V${low}z`;
      });
      addSvg(svg, "path", { class: "bars", d: outlines.join(""), fill: `var(--series-${part})` });
    });
    addSvg(svg, "path", { class: "cursor", d: `M0 ${top - 6}V${bottom}m-4 ${top - bottom - 7}h8l-4 6z` });
    this.mark(this.marked);
  }

  /** @param {number} x Where the cursor stands; NaN hides it. */
  mark(x) {
    this.marked = x;
    const pixel = Number.isNaN(x) ? -99 : this.pixelOf(x);
    this.svg.querySelector(".cursor")?.setAttribute("transform", `translate(${pixel})`);
  }

  /** @param {Bar} bar */
  middleOf(bar) {
    return bar.x + (this.chart.barWidth - 1) / 2;
  }

  /** @param {number} pixel */
  barNear(pixel) {
    const distances = this.chart.bars.map((bar) => Math.abs(this.pixelOf(this.middleOf(bar)) - pixel));
    const barPixels = this.pixelOf(this.chart.range[0] - 0.5 + this.chart.barWidth) - this.pixelOf(-Infinity);
    const reach = Math.max(0, CLICK_REACH - barPixels);
    const nearest = distances.reduce((least, distance) => Math.min(least, distance), Infinity);
    const near = [...distances.keys()].filter((index) => distances[index] <= nearest + reach);
    return near.sort((a, b) => this.totals[b] - this.totals[a])[0];
  }

  /** Goes through the largest bars, from the largest down and round again. */
  chooseNextPeak() {
    const rank = (this.peaks.indexOf(this.chosen) + 1) % this.peaks.length;
    this.choose(this.peaks[rank], `Peak ${rank + 1} of ${this.peaks.length}. `);
  }

  /** @param {number} index */
  choose(index, preface = "") {
    const { bars, barWidth, range, xLabel, yLabel, destination } = this.chart;
    const bar = bars[index];
    if (!bar) return;
    this.chosen = index;
    const last = Math.min(bar.x + barWidth - 1, range[1]);
    const where = last > bar.x ? `${bar.x} to ${last}` : bar.x;
    this.onChoice(
      bar,
      `${preface}At ${xLabel} ${where}, ${yLabel}: ${formatNumber(this.totals[index])}. ${destination}`,
    );
    this.mark(this.middleOf(bar));
  }
}
