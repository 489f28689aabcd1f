// The pages of a run and of a comparison.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import {
  Lab,
  PHONE,
  centreOf,
  drawn,
  figureOf,
  openCase,
  pixelsOf,
  press,
  stepOf,
  textOf,
} from "./harness.js";

const MARKUP = `<img src=x onerror="throw 1"></script>&amp;`;

let lab;
before(async () => {
  lab = await Lab.start();
  lab.run("gridlab run ice --seeds 8-12 --size 20 --bound --out old -- ice --effort 0");
  lab.run("gridlab run ice --seeds 8-12 --size 20 --bound --out new -- ice --effort 30");
  lab.run("gridlab report new --html run.html");
  lab.run("gridlab compare old new --html comparison.html");
});
afterEach(() => lab.closePages());
after(() => lab.stop());

const names = (page) => page.locator("tbody td:first-child").allTextContents();

test("a run's page has its summary, and a table that sorts", async () => {
  const { cases, summary } = lab.json("gridlab report new");
  const page = await lab.open("run.html");
  assert.deepEqual(
    [await figureOf(page, "Total"), await figureOf(page, "Mean gap")],
    [String(summary.total), summary.mean_gap.toFixed(1)],
  );
  assert.deepEqual(await page.locator(".plots figcaption").allTextContents(), [
    "gap against rocks",
    "seconds against rocks",
  ]);
  assert.match(await textOf(page, ".plots"), /Dashed line: limit, 2 s/);
  const byScore = cases.toSorted((a, b) => a.score - b.score).map((row) => row.case);
  await page.click("th :text-is('score')");
  assert.deepEqual(await names(page), byScore);
  await press(page, "Enter");
  assert.deepEqual(await names(page), byScore.toReversed());
});

test("a row, a point and the address each open a case, and Back or Escape closes it", async () => {
  const { cases } = lab.json("gridlab report new");
  const page = await lab.open("run.html", undefined, "#sort=case,ascending");
  const assertOpen = async (index) => {
    await page.getByText(`ice: ${cases[index].case}`).waitFor();
    assert.equal(await textOf(page, ".verdict"), `Score = ${cases[index].score}`);
  };
  const closed = () => page.locator(".viewer").waitFor({ state: "detached" });
  await page.click("tbody tr:nth-child(2) td:nth-child(3)");
  await assertOpen(1);
  await page.goBack();
  await closed();
  await page.locator(".plots svg").nth(1).locator("circle").nth(3).click();
  await assertOpen(3);
  await page.click("[name=next-case]");
  await assertOpen(4);
  assert.equal(await page.isDisabled("[name=next-case]"), true);
  await page.click("[name=previous-case]");
  await assertOpen(3);
  await press(page, "ArrowRight ArrowRight");
  await page.waitForURL(/step=2/);
  await page.reload();
  await assertOpen(3);
  assert.equal(await stepOf(page), 2);
  await press(page, "Escape");
  await closed();
  await page.locator("tbody a").nth(3).press("Enter");
  await assertOpen(3);
  await page.click("[name=close]");
  await closed();
});

test("a comparison shows both answers, which pan and step together", async () => {
  const { mean_difference, interval, pairs } = lab.json("gridlab compare old new");
  const page = await lab.open("comparison.html");
  assert.equal(Number(await figureOf(page, "Mean difference")), Number(mean_difference.toFixed(1)));
  assert.deepEqual(
    (await figureOf(page, "95% confidence")).split(" to ").map(Number),
    interval.map((end) => Number(end.toFixed(1))),
  );
  assert.deepEqual(
    [await page.locator(".plots circle").count(), await page.locator(".band").count()],
    [5, 1],
  );

  await page.getByText(pairs[2].new.case, { exact: true }).click();
  const [old, fresh] = [0, 1].map((side) => page.locator(".viewer").nth(side));
  assert.deepEqual(
    [await textOf(old, ".verdict"), await textOf(fresh, ".verdict")],
    [`Score = ${pairs[2].old.score}`, `Score = ${pairs[2].new.score}`],
  );
  await drawn(page);
  const [before, { x, y }] = [await pixelsOf(fresh), await centreOf(old)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 40);
  await page.mouse.up();
  await drawn(page);
  assert.notEqual(await pixelsOf(fresh), before);
  for (const viewer of [old, fresh]) await viewer.locator("canvas").hover({ position: { x: 400, y: 200 } });
  const cellOf = async (viewer) => (await textOf(viewer, ".readout")).match(/^Cell \d+ \d+/)[0];
  assert.equal(await cellOf(old), await cellOf(fresh));
  await fresh.locator("canvas").press("ArrowRight");
  assert.deepEqual([await stepOf(old), await stepOf(fresh)], [1, 1]);
});

test("neither page is wider than a phone", async () => {
  for (const name of ["run.html", "comparison.html"]) {
    const page = await lab.open(name, PHONE);
    await page.locator("tbody a").first().click();
    await page.locator("canvas:visible").waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
});

test("names, notes, commands and stderr stay text", async () => {
  const name = `<img src=x onerror="throw 1"> #&%`;
  lab.write(`cases/${name}`, "1");
  const solver = ["--", "sh", "-c", 'echo "$0" >&2; echo "$0"; exit 3', MARKUP];
  lab.run("gridlab run mountain --inputs cases --out <b> --note", MARKUP, ...solver);
  lab.run("gridlab report <b> --html failed.html");
  lab.run("gridlab compare <b> <b> --html both.html");
  for (const file of ["failed.html", "both.html"]) {
    const page = await lab.open(file);
    assert.ok((await textOf(page, ".facts")).includes(MARKUP) && (await page.title()).includes("<b>"));
    assert.deepEqual([await names(page), (await page.locator(".failure").count()) > 0], [[name], true]);
    await page.click("tbody a");
    const viewer = page.locator(".viewer").first();
    assert.equal(await textOf(viewer, "pre"), MARKUP);
    assert.match(await textOf(viewer, ".verdict"), /^Failed as crashed: exit status: 3/);
    assert.equal(await page.locator("img, b").count(), 0);
  }
});

test("the sides of a comparison play together, with one scale, under their difference", async () => {
  const { pairs } = lab.json("gridlab compare old new");
  const { old, new: fresh, difference } = pairs.reduce((a, b) => (b.difference > a.difference ? b : a));
  const page = await openCase(lab, "comparison.html", old.case);
  assert.equal(
    await textOf(page, "dialog > header h2"),
    `+${difference} on ${old.case} (${old.score} → ${fresh.score})`,
  );
  const sides = await page.locator(".viewer").all();
  const [oldTicks, newTicks] = await Promise.all(
    sides.map((side) => side.locator("svg text").allTextContents()),
  );
  assert.deepEqual(oldTicks, newTicks);
  await sides[0].locator("[name=play]").click();
  await page.clock.runFor(1000);
  await sides[1].locator("[name=play]").click();
  const turns = await Promise.all(sides.map(async (side) => (await textOf(side, ".caption")).split(":")[0]));
  assert.ok(turns[0] === turns[1] && (await stepOf(sides[0])) > 0, String(turns));
});

test("a phone shows one side of a comparison at a time, at full width", async () => {
  const page = await openCase(lab, "comparison.html", "0008.txt", PHONE);
  for (const title of ["ice: new, new", "ice: old, old", "ice: new, new"]) {
    assert.deepEqual(await page.locator(".viewer h2:visible").allTextContents(), [title]);
    const { width, height } = await page.locator("canvas:visible").boundingBox();
    assert.ok(Math.min(width, height) > 300, `${width} x ${height}`);
    await page.click("[name=other-side]");
  }
});

test("the order of the table survives a case and a reload, and an unknown case gets a message", async () => {
  const page = await lab.open("run.html");
  await page.click("th :text-is('seconds')");
  const sorted = await names(page);
  await page.locator("tbody a").first().click();
  await page.locator("canvas").waitFor();
  await page.reload();
  await page.click("[name=close]");
  await page.waitForURL(/#sort=seconds,descending$/);
  assert.deepEqual(await names(page), sorted);
  await page.evaluate(() => (location.hash = "case=9999.txt"));
  await page.getByText("This page has no case 9999.txt.").waitFor();
});

test("the worst cases come first, and the header and the names stay as a long table scrolls", async () => {
  for (let number = 1; number <= 60; number++)
    lab.write(`long/${"name".repeat(20)}${number}`, String(number));
  lab.run("gridlab run mountain --inputs long --effort 0 --out many");
  lab.run("gridlab report many --html many.html");
  const page = await lab.open("many.html", PHONE);
  assert.match((await names(page))[0], /name60$/);
  await page.locator(".scroller").evaluate((scroller) => {
    scroller.scrollIntoView();
    scroller.scrollTo(1e6, 1e6);
  });
  for (const selector of ["th:last-child", "tbody tr:last-child td:first-child"]) {
    const { x, y, width } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && x + width < 390 && width < 200 && y >= 0 && y < 664, `${selector} at ${x} ${y}`);
  }
});

test("Back after Close does not open the case again, and Enter goes from case to case", async () => {
  const page = await lab.open("run.html", undefined, "#earlier");
  await page.evaluate(() => (location.hash = "table"));
  const [first, , third] = await names(page);
  await page.getByText(first, { exact: true }).click();
  await page.locator("canvas").waitFor();
  await page.locator("[name=next-case]").focus();
  for (const name of (await names(page)).slice(1, 3)) {
    await press(page, "Enter");
    await page.getByText(`ice: ${name}`).waitFor();
  }
  assert.equal(await textOf(page, "dialog > header h2"), third);
  await page.click("[name=close]");
  await page.waitForFunction(() => location.hash === "#table");
  await page.evaluate(() => history.back());
  await page.waitForFunction(() => location.hash === "#earlier");
});

test("a run's page has the solver's figures, and the program's name without its folder", async () => {
  lab.write("one/a", "1");
  lab.write("log", "games = 4821\nscore = 3\n");
  lab.run("gridlab run mountain --inputs one --out figured -- /bin/sh -c", "cat log >&2; echo 1 1");
  lab.run("gridlab report figured --html figured.html");
  const page = await lab.open("figured.html");
  assert.deepEqual((await page.locator("th").allTextContents()).slice(-2), ["games", "solver.score"]);
  assert.deepEqual((await page.locator("td").allTextContents()).slice(-2), ["4821", "3"]);
  assert.match(await textOf(page, ".facts"), /commandsh -c.*games = 4821/);
  lab.run("gridlab compare figured figured --html twice.html");
  for (const name of ["figured.html", "twice.html"]) assert.ok(!lab.read(name).includes("/bin/sh"));
});

test("a proof is called certified only if the checker confirms it now", async () => {
  const proofOf = async (run) => {
    lab.run(`gridlab report ${run} --html proofs.html`);
    const page = await lab.open("proofs.html");
    const column = (await page.locator("th").allTextContents()).indexOf("optimal");
    return [await textOf(page, `td >> nth=${column}`), await figureOf(page, "Certified proofs")];
  };
  lab.run("gridlab run park --seeds 0 --size 30 --density 0.1 --bound --out bounded");
  lab.run("gridlab run park --seeds 0 --size 30 --density 0.1 --certificates --out certified");
  assert.deepEqual(await proofOf("bounded"), ["solver's word", "0"]);
  assert.deepEqual(await proofOf("certified"), ["certified", "1"]);
  lab.write("certified/proofs/0000.txt.gz", "");
  assert.deepEqual(await proofOf("certified"), ["contradicted by the files", "0"]);
});
