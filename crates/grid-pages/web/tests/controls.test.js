// Each control of the viewer, by mouse, touch and keyboard.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, test } from "node:test";
import {
  Lab,
  LAPTOP,
  PHONE,
  centreOf,
  drawn,
  pixelsOf,
  press,
  stepOf,
  textOf,
  type,
  viewOf,
} from "./harness.js";

let lab;
before(async () => {
  lab = await Lab.start();
  lab.solve("ice", "ice", "--size 21 --density 0.25", 20);
  lab.solve("mountain", "mountain", "--size 30", 20);
  lab.solve("park", "park", "--size 301 --density 0.1", 0);
});
afterEach(() => lab.closePages());
after(() => lab.stop());

test("buttons, keys, the slider and the fields all step", async () => {
  const page = await lab.open("ice.html");
  const actions = [
    [() => page.click("[name=next]"), 1],
    [() => press(page, "ArrowRight Shift+ArrowRight"), 102],
    [() => page.click("[name=previous]"), 101],
    [() => press(page, "ArrowLeft"), 100],
    [() => press(page, "End ArrowRight"), 331],
    [() => press(page, "Home ArrowLeft"), 0],
    [() => page.locator("[name=slider]").fill("77"), 77],
    [() => type(page, "step", 12), 12],
    [() => type(page, "step", 9999), 331],
    [() => type(page, "line", 30), 30],
  ];
  for (const [action, step] of actions) {
    await action();
    assert.equal(await stepOf(page), step, String(action));
  }
});

test("it plays at the chosen speed to the end, and Space plays after a click on Fit", async () => {
  const page = await lab.open("ice.html");
  await page.click("[name=fit]");
  await press(page, "Space");
  assert.equal(await textOf(page, "[name=play]"), "Pause");
  await page.click("[name=play]");
  assert.equal(await textOf(page, "[name=play]"), "Play");
  await page.selectOption("[name=speed]", "100");
  await press(page, "] ] ] [ ]");
  assert.equal(await page.inputValue("[name=speed]"), "300");
  await press(page, "Space");
  await page.getByText("Turn 331 of 331").waitFor();
  assert.equal(await textOf(page, "[name=play]"), "Play");
});

test("the mouse reads a cell, pans, and zooms about itself", async () => {
  const page = await lab.open("park.html");
  const { x, y } = await centreOf(page);
  await page.mouse.move(x, y);
  assert.match(await textOf(page, ".readout"), /^Cell 150 150: /);
  await page.mouse.move(x + 100, y - 50);
  const pointed = await textOf(page, ".readout");
  assert.equal(await textOf(page, ".hint"), "Zoom in for the route.");
  await page.mouse.wheel(0, -1000);
  const [row, col, zoom] = await viewOf(page);
  await page.mouse.move(x + 100, y - 50);
  assert.deepEqual([await textOf(page, ".readout"), await textOf(page, ".hint")], [pointed, ""]);
  await page.mouse.down();
  await page.mouse.move(x, y + 30, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(x, y + 30);
  const dragged = await viewOf(page);
  assert.ok(zoom > 10 && dragged[0] < row && dragged[1] > col && dragged[2] === zoom);
  assert.equal(await textOf(page, ".readout"), pointed);

  await page.click("[name=fit]");
  for (const name of ["zoom-in", "zoom-in", "zoom-out"]) await page.click(`[name=${name}]`);
  assert.deepEqual(await viewOf(page), [150.5, 150.5, 1.5]);
});

test("the keyboard pans, zooms and reads cells", async () => {
  const page = await lab.open("mountain.html");
  await press(page, "+ + - d s");
  const [row, col, zoom] = await viewOf(page);
  assert.ok(row > 15 && col === row && zoom === 1.5);
  await press(page, "a w");
  assert.deepEqual(await viewOf(page), [15, 15, 1.5]);
  await press(page, "0 l l l j k k i");
  const height = lab.read("mountain.in").split("\n")[16].split(" ")[16];
  assert.equal(await textOf(page, ".readout"), `Cell 17 17: height ${height}, at first ${height}`);
  await type(page, "cell", "31 1");
  assert.match(await textOf(page, ".remark"), /no cell/);
});

test("fingers tap, pan, pinch and step on a phone, where nothing is wider than the screen", async () => {
  const page = await lab.open("park.html", PHONE);
  const { x, y } = await centreOf(page);
  await page.touchscreen.tap(x, y);
  assert.match(await textOf(page, ".readout"), /^Cell 150 150: /);
  const session = await page.context().newCDPSession(page);
  const gesture = async (from, to) => {
    for (const [type, offsets] of [
      ["touchStart", from],
      ["touchMove", to],
      ["touchEnd", []],
    ]) {
      const touchPoints = offsets.map((offset, id) => ({ x: x + offset, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await gesture([-30, 30], [-120, 120]);
  assert.deepEqual(
    (await viewOf(page)).map((value) => Math.round(2 * value) / 2),
    [150.5, 150.5, 4],
  );
  await gesture([0], [-80]);
  assert.ok((await viewOf(page))[1] > 160);
  const last = await stepOf(page);
  await page.tap("[name=previous]");
  await page.getByText(`Step ${last - 1} of`).waitFor();
  const overflows = (panel) => Math.max(panel.scrollWidth, document.documentElement.scrollWidth) > 390;
  assert.equal(await page.locator(".panel").evaluate(overflows), false);
});

test("the step and the view survive a reload, a resize and an edit of the address", async () => {
  const page = await lab.open("park.html");
  await type(page, "step", 5000);
  await press(page, "+ + + + + d");
  const [view, pixels] = [await viewOf(page), await pixelsOf(page)];
  await page.reload();
  await page.getByText("Step 5000 of").waitFor();
  await drawn(page);
  assert.equal(await pixelsOf(page), pixels);
  await page.setViewportSize({ width: 700, height: 900 });
  await press(page, "] [");
  assert.deepEqual([await viewOf(page), await stepOf(page)], [view, 5000]);
  await page.evaluate(() => (location.hash = "step=7&view=nonsense"));
  await page.getByText("Step 7 of").waitFor();
});

test("the view is saved as a PNG, and follows the colour scheme", async () => {
  const page = await lab.open("ice.html");
  for (const save of [() => page.click("[name=save]"), () => press(page, "p")]) {
    const [download] = await Promise.all([page.waitForEvent("download"), save()]);
    assert.equal(download.suggestedFilename(), "ice-ice-in-0.png");
    assert.equal(
      `data:image/png;base64,${fs.readFileSync(await download.path(), "base64")}`,
      await pixelsOf(page),
    );
  }
  const corner = () =>
    page.locator("canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  assert.equal(await corner(), 255);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForFunction(
    () => document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1).data[0] < 40,
  );
});

test("the chart and its peaks lead to the turns that explain names", async () => {
  const { costliest, turns } = lab.json("gridlab explain ice ice.in ice.out");
  const page = await lab.open("ice.html");
  await page.click("[name=peak]");
  assert.equal(await stepOf(page), costliest[0].turn);
  await press(page, "n");
  assert.equal(await stepOf(page), costliest[1].turn);
  assert.match(await textOf(page, ".readout"), new RegExp(`^Cell ${costliest[1].rock.join(" ")}:`));
  assert.match(await textOf(page, "svg"), /turnpoints of the gap$/);

  await press(page, "Home");
  const bars = await page.locator(".bars").boundingBox();
  await page.mouse.click(bars.x + bars.width - 1, bars.y + bars.height / 2);
  const lastBar = turns.findLast((turn) => turn.gap >= 0.001);
  assert.equal(await stepOf(page), lastBar.turn);
  await page.locator("svg").press("ArrowLeft");
  assert.match(await textOf(page, ".remark"), /^At turn \d+, points of the gap: /);
  assert.ok((await stepOf(page)) < lastBar.turn);
});

test("a step is one cell of the answer, so mountain's viewer counts moves by that name", async () => {
  assert.equal(await textOf(await lab.open("ice.html"), ".unit"), "Step");
  const page = await lab.open("mountain.html", LAPTOP, "#move=30");
  assert.deepEqual([await textOf(page, ".unit"), await stepOf(page)], ["Move", 30]);
});

test("a contest mountain shows its heights on a small laptop, and a hint on a phone", async () => {
  assert.equal(await textOf(await lab.open("mountain.html", LAPTOP), ".hint"), "");
  assert.equal(await textOf(await lab.open("mountain.html", PHONE), ".hint"), "Zoom in for the heights.");
});

test("a page without an answer has no controls for one", async () => {
  for (const problem of ["ice", "mountain", "park"]) {
    lab.run(`gridlab vis ${problem} ${problem}.in -o bare.html`);
    const page = await lab.open("bare.html");
    await press(page, "Space n f End l");
    for (const part of [".playback", ".caption", "figure", "[name=peak]", "[name=fault]"]) {
      assert.equal(await page.isVisible(part), false, part);
    }
    assert.match(await textOf(page, ".readout"), /^Cell \d+ \d+: /);
  }
});

test("a route that is drawn bit by bit looks like one that is drawn at once", async () => {
  for (const view of ["150,150,1", "10,10,9"]) {
    const page = await lab.open("park.html", LAPTOP, `#step=0&view=${view}`);
    for (const step of [300, 900, 600]) {
      await page.evaluate((hash) => (location.hash = hash), `step=${step}&view=${view}`);
      await page.getByText(`Step ${step} of`).waitFor();
      await drawn(page);
    }
    assert.ok(
      (await pixelsOf(page)) ===
        (await pixelsOf(await lab.open("park.html", LAPTOP, `#step=600&view=${view}`))),
    );
  }
});
