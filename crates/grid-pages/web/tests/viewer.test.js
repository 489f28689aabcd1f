// What the viewer says and shows, as the step and the view change.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { Lab, LAPTOP, PHONE, centreOf, drawn, press, stepOf, textOf, type, viewOf } from "./harness.js";

let lab;
before(async () => {
  lab = await Lab.start();
  lab.solve("ice", "ice", "--size 40", 5);
  lab.solve("mountain", "mountain", "--size 30", 20);
  lab.solve("park", "park", "--size 200 --density 0.1", 0);
});
afterEach(() => lab.closePages());
after(() => lab.stop());

/** Opens the page of our answer without one of its lines. */
function openWithout(problem, line) {
  lab.write(
    "bad.out",
    lab
      .read(`${problem}.out`)
      .split("\n")
      .toSpliced(line - 1, 1)
      .join("\n"),
  );
  lab.run(`gridlab vis ${problem} ${problem}.in bad.out -o bad.html`);
  return lab.open("bad.html");
}

const keysOf = async (page) => {
  await drawn(page);
  return (await page.locator(".key li, .rings li").allTextContents()).join(", ");
};

test("an illegal answer says that it scores 0", async () => {
  const caption = await textOf(await openWithout("ice", 700), ".caption");
  assert.ok(caption.endsWith("This answer scores 0.") && !caption.includes("so far"), caption);
});

test("the jump at which a park's drawing stops is named, although the count is the first fault", async () => {
  const page = await openWithout("park", 500);
  assert.match(
    await textOf(page, ".verdict"),
    /^Illegal at line 1: .*The drawing stops at line 500: .*square/,
  );
  await press(page, "f");
  assert.match(await textOf(page, ".readout"), new RegExp(`^Cell ${lab.read("bad.out").split("\n")[499]}:`));
});

test("a park's peak is described truly, and no control moves as the texts change", async () => {
  for (const device of [LAPTOP, PHONE]) {
    const page = await lab.open("park.html", device);
    const places = () =>
      page.locator(".panel :is(button, input, svg)").evaluateAll((controls) => {
        const top = document.querySelector(".verdict").getBoundingClientRect().top;
        return controls.filter((own) => own.clientHeight).map((own) => own.getBoundingClientRect().top - top);
      });
    const first = await places();
    for (const keys of ["Home", "n", "ArrowLeft", "n"]) {
      await press(page, keys);
      assert.deepEqual(await places(), first, keys);
    }
    assert.match(await textOf(page, ".remark"), /in the part of these rows that loses most\.$/);
  }
});

test("a whole move stays in view when zooming in, stepping and playing", async () => {
  const { paths } = lab.json("gridlab explain mountain mountain.in mountain.out");
  const page = await lab.open("mountain.html");
  const assertInView = async () => {
    const [[row, col, zoom], box] = [await viewOf(page), await page.locator("canvas").boundingBox()];
    const [width, height] = [box.width - 34, box.height - 18];
    const scale = (0.98 * zoom * Math.min(width, height)) / 30;
    for (const cell of paths[(await stepOf(page)) - 1]) {
      const [down, right] = [cell[0] - 0.5 - row, cell[1] - 0.5 - col].map(
        (cells) => Math.abs(cells) * scale,
      );
      assert.ok(zoom > 1 && down < height / 2 && right < width / 2, `${cell} at zoom ${zoom}`);
    }
  };
  const isShortAtTop = (path) => path.length > 1 && path.length < 5 && path[0][0] < 4;
  await type(page, "step", 1 + paths.findIndex(isShortAtTop));
  await press(page, "+ + + +");
  await assertInView();
  await type(page, "step", 1 + paths.indexOf(paths.reduce((a, b) => (b.length > a.length ? b : a))));
  await assertInView();
  // It plays slowly and from the start, because at the end Space would play again instead of pausing.
  await press(page, "Home + + + [ [ [ Space");
  await page.clock.runFor(1000);
  await press(page, "Space");
  await assertInView();
});

test("an ice cell's readout fits a phone", async () => {
  const page = await lab.open("ice.html", PHONE, "#step=3");
  const { x, y } = await centreOf(page);
  await page.mouse.click(x, y);
  await type(page, "cell", lab.read("ice.out").trim().split("\n").at(-1));
  assert.match(await textOf(page, ".readout"), /rock in turn \d{4}$/);
  const overflows = (status) =>
    status.scrollWidth > status.clientWidth ||
    status.scrollHeight > status.clientHeight ||
    document.documentElement.scrollWidth > 390;
  assert.equal(await page.locator(".status").evaluate(overflows), false);
});

test("no mark of a mountain's move lies on a neighbour's height, and the heights are explained", async () => {
  const { paths } = lab.json("gridlab explain mountain mountain.in mountain.out");
  const page = await lab.open(
    "mountain.html",
    LAPTOP,
    `#move=${1 + paths.findIndex((path) => path.length > 2)}`,
  );
  const greenSpan = await page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const green = [...new Uint32Array(data.buffer).entries()].filter(([, colour]) => colour === 0xff50b000);
    const spanOf = (values) => Math.max(...values) - Math.min(...values);
    const spans = [green.map(([at]) => at % canvas.width), green.map(([at]) => at / canvas.width)].map(
      spanOf,
    );
    return Math.max(...spans) / ((0.98 * (canvas.height - 18)) / 30);
  });
  assert.ok(greenSpan > 1 && greenSpan < 1.4, `${greenSpan} cells`);
  assert.equal(await textOf(page, ".legend"), "The heights are those after the latest move.");
});

test("the keys work after Enter or Escape in a field, and Escape goes nowhere", async () => {
  const page = await lab.open("ice.html");
  await page.locator("[name=step]").fill("50");
  await press(page, "Enter ArrowLeft");
  assert.equal(await stepOf(page), 49);
  await page.locator("[name=step]").focus();
  await press(page, "7 Escape ArrowLeft");
  assert.deepEqual([await stepOf(page), await page.inputValue("[name=step]")], [48, "48"]);
});

test("the remark, the chart's cursor and the field follow the step", async () => {
  const page = await lab.open("mountain.html");
  const cursor = () => page.getAttribute(".cursor", "transform");
  const hidden = await cursor();
  await press(page, "n");
  assert.ok((await textOf(page, ".remark")) !== "" && (await cursor()) !== hidden);
  await press(page, "Space");
  await page.clock.runFor(500);
  assert.deepEqual([await textOf(page, ".remark"), await cursor()], ["", hidden]);
  await press(page, "Space");
  await page.locator("[name=step]").fill("99999");
  await press(page, "Enter");
  assert.equal(await page.inputValue("[name=step]"), await page.getAttribute("[name=step]", "max"));
});

test("keys and charts name only what the picture has", async () => {
  for (const problem of ["ice", "mountain", "park"]) {
    lab.run(`gridlab vis ${problem} ${problem}.in -o bare.html`);
    assert.doesNotMatch(await keysOf(await lab.open("bare.html")), /dropped|latest|start|turn|pass/);
  }
  const park = await lab.open("park.html");
  assert.match(await keysOf(park), /no pass 1\.57, latest step, start and direction$/);
  await press(park, "ArrowLeft");
  assert.match(await keysOf(park), /one turn 0\.79, not reached, latest step/);

  lab.write("best.in", "2 1");
  lab.write("best.out", "1 1\n1 2\n1 1");
  lab.run("gridlab vis mountain best.in best.out -o best.html");
  assert.equal(await (await lab.open("best.html")).isVisible("figure"), false);
});

test("the cell of the readout survives a reload", async () => {
  const page = await lab.open("mountain.html");
  await type(page, "cell", "3 7");
  await viewOf(page);
  await page.reload();
  await page.getByText("Cell 3 7: height").waitFor();
});
