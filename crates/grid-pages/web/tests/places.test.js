// The reader's place, which must not be lost, and what must be in sight of it.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { DESKTOP, Lab, PHONE, centreOf, drawn, openCase, press, stepOf, textOf, viewOf } from "./harness.js";

let lab, route;
before(async () => {
  lab = await Lab.start();
  lab.solve("park", "park", "--size 200 --density 0.1", 0);
  route = lab.read("park.out").trim().split("\n");
  lab.run("gridlab run ice --seeds 8-10 --size 20 --out old -- ice --effort 0");
  lab.run("gridlab run ice --seeds 8-10 --size 20 --out new -- ice --effort 5");
  lab.run("gridlab compare old new --html comparison.html");
});
afterEach(() => lab.closePages());
after(() => lab.stop());

function openRoute(lines, device) {
  lab.write("bad.out", lines.join("\n"));
  lab.run("gridlab vis park park.in bad.out -o bad.html");
  return lab.open("bad.html", device);
}

async function markOf(page) {
  await viewOf(page);
  return new URLSearchParams(new URL(page.url()).hash.slice(1)).get("mark")?.split(",").map(Number);
}

/** Whether all of an element is on the screen, and not hidden by scrolling. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    const frame = (element.closest(".panel") ?? document.documentElement).getBoundingClientRect();
    const isWhole = element.scrollHeight <= element.clientHeight + 1;
    return isWhole && bottom > top && top >= frame.top && bottom <= Math.min(frame.bottom, innerHeight);
  });

test("a phone keeps its side of a comparison through a reload and the next case", async () => {
  const page = await lab.open("comparison.html", PHONE);
  await page.locator("tbody a").first().click();
  const shownSide = () => page.locator(".viewer h2:visible").textContent();
  await page.click("[name=other-side]");
  await page.reload();
  assert.equal(await shownSide(), "ice: old, old");
  const heading = await textOf(page, "dialog > header h2");
  await page.click("[name=next-case]");
  await page.locator("dialog").getByText(heading).waitFor({ state: "detached" });
  assert.equal(await shownSide(), "ice: old, old");
  await page.click("[name=other-side]");
  await page.reload();
  assert.equal(await shownSide(), "ice: new, new");
});

test("an order that is typed into the address sorts the table at once", async () => {
  const page = await lab.open("comparison.html");
  for (const [order, first] of Object.entries({ descending: "0010.txt", ascending: "0008.txt" })) {
    await page.evaluate((order) => (location.hash = `sort=case,${order}`), order);
    await page.locator(`[aria-sort=${order}]`).waitFor();
    assert.equal(await textOf(page, "tbody a >> nth=0"), first);
  }
});

test("a comparison opens at the fault of its shorter answer, and a step back shows", async () => {
  lab.write("whole/park.out", route.join("\n"));
  lab.write("broken/park.out", route.with(500, route[1]).join("\n"));
  for (const run of ["whole", "broken"])
    lab.run(`gridlab run park --inputs park.in --answers ${run} --out ${run}-run`);
  lab.run("gridlab compare whole-run broken-run --html parks.html");
  const page = await openCase(lab, "parks.html", "park.in", PHONE);
  const viewer = page.locator(".viewer:visible");
  assert.equal(await stepOf(viewer), 500);
  await press(page, "End ArrowLeft");
  assert.match(await textOf(viewer, ".caption"), /^Step 499 of 500/);
});

test("the mark of a peak stays as the pointer moves, through zooming and through a reload", async () => {
  const page = await lab.open("park.html", DESKTOP);
  await press(page, "n");
  const [mark, { x, y }] = [await markOf(page), await centreOf(page)];
  await page.mouse.move(x + 90, y + 90);
  assert.deepEqual(await markOf(page), mark);
  await page.reload();
  await page.getByText("marked cell").waitFor();
  assert.deepEqual(await markOf(page), mark);
  await press(page, "ArrowLeft");
  await page.getByText("marked cell").waitFor({ state: "detached" });
});

test("zooming in keeps the fault or the peak that was just jumped to", async () => {
  lab.solve("ice", "ice", "--size 40", 0);
  lab.write("short.out", lab.read("ice.out").split("\n").slice(0, 300).join("\n"));
  lab.run("gridlab vis ice ice.in short.out -o short.html");
  for (const [name, key] of Object.entries({ "park.html": "n", "short.html": "f" })) {
    const page = await lab.open(name, DESKTOP);
    await press(page, `${key} + + + + + + +`);
    const [[row, col], mark] = [await viewOf(page), await markOf(page)];
    assert.ok(Math.abs(row - mark[0]) < 3 && Math.abs(col - mark[1]) < 3, `${[row, col]} and ${mark}`);
  }
});

test("a route without its count has only the scorer's fault, and a cut one has it at its end", async () => {
  const uncounted = await openRoute(route.slice(1));
  const fault = lab.run("gridlab score park park.in bad.out").stderr.trim().split("bad.out: ")[1];
  assert.equal(await textOf(uncounted, ".verdict"), `Illegal at ${fault}`);
  const cut = await openRoute(route.slice(0, 300));
  await press(cut, "f");
  assert.deepEqual(await markOf(cut), route[299].split(" ").map(Number));
});

test("nothing that may be unavoidable is called a loss to mend, and a tiny bar is no peak", async () => {
  const park = await lab.open("park.html");
  await press(park, "n");
  assert.doesNotMatch(await textOf(park, ".viewer"), /big loss/i);
  assert.match(await textOf(park, "figcaption"), /avoidably or not$/);
  lab.solve("proven", "ice", "--size 40", 2000);
  assert.match(lab.run("gridlab explain ice proven.in proven.out").stdout, /proven optimal/);
  assert.equal(await (await lab.open("proven.html")).isVisible("[name=peak]"), false);
});

test("both charts of a comparison are in sight on a desktop", async () => {
  const page = await openCase(lab, "comparison.html", "0008.txt", DESKTOP);
  for (const side of [0, 1]) assert.ok(await isInSight(page.locator(".panel svg").nth(side)));
});

test("the score and the reply to a button are in sight on small screens", async () => {
  for (const viewport of [{ width: 740, height: 340 }, { width: 390, height: 720 }, PHONE.viewport]) {
    const page = await lab.open("park.html", { ...PHONE, viewport });
    await press(page, "n");
    await drawn(page);
    const isMarkHigh = (await markOf(page))[0] + 0.5 < (await viewOf(page))[0];
    const [remark, board] = await Promise.all(
      [".remark", "canvas"].map((part) => page.locator(part).boundingBox()),
    );
    assert.equal(remark.y + remark.height / 2 > board.y + board.height / 2, isMarkHigh);
    for (const part of [".caption", ".remark"])
      assert.ok(await isInSight(page.locator(part)), `${part} at ${viewport.height}`);
  }
});
