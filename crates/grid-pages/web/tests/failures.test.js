// Failed cases and lost files, on the pages of a run and of a comparison.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { Lab, drawn, figureOf, openCase, pixelsOf, stepOf, textOf } from "./harness.js";

/** For each rink, which has that many rocks in its first row, what the faulty solver does. */
const FAULTS = {
  empty: "exit 3",
  cut: "solve | head -n 5; printf 1; exit 3",
  wrong: "echo 5 5; echo 5 5; echo 4 4; exit 3",
  legal: "solve; exit 3",
  late: "solve | head -n 7; sleep 60",
  traced: "echo 'Exception in thread main StackOverflowError' >&2; yes '  at f' | head -n 999 >&2; exit 1",
  fine: "solve",
};

let lab;
before(async () => {
  lab = await Lab.start();
  const branches = Object.entries(FAULTS).map(([name, script], rocks) => {
    const firstRow = "#".repeat(rocks).padEnd(8, ".");
    lab.write(`cases/${name}`, `8 ${rocks}\n${firstRow}\n${"........\n".repeat(7)}`);
    return `${rocks}) ${script};;`;
  });
  const start = 'read n m; solve() { (echo "$n $m"; cat) | ice --effort 0 --quiet; }';
  lab.write("faulty.sh", `${start}\ncase $m in ${branches.join("\n")} esac`);
  lab.write("other.sh", `${start}\ncase $m in 0|6) exit 1;; *) solve;; esac`);
  lab.run("gridlab run ice --inputs cases --time-limit 1 --out faulty --note first -- sh faulty.sh");
  lab.run("gridlab run ice --inputs cases --out other --note second -- sh other.sh");
  lab.run("gridlab run ice --inputs cases --out good --effort 5");
  lab.run("gridlab report faulty --html faulty.html");
});
afterEach(() => lab.closePages());
after(() => lab.stop());

/** Whether any pixel has the colour of the fault's ring. */
const hasFaultRing = (page) =>
  page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).includes(0xffff00ee);
  });

test("empty or cut output is called that, and only a real fault gets a ring", async () => {
  for (const [name, verdict, isRinged] of [
    ["empty", /^Failed as crashed: .* The answer is empty/, false],
    ["cut", /^Failed as crashed: .* The answer is cut short after line 5$/, false],
    ["late", /^Failed as late: .* The answer is cut short after line 7$/, false],
    ["wrong", /^Failed as crashed: .* Illegal at line 2: /, true],
  ]) {
    const page = await openCase(lab, "faulty.html", name);
    assert.match(await textOf(page, ".verdict"), verdict);
    assert.deepEqual([await hasFaultRing(page), await page.isVisible("[name=fault]")], [isRinged, isRinged]);
  }
});

test("a failed case whose answer is legal looks failed, and says that it scores 0", async () => {
  const page = await openCase(lab, "faulty.html", "legal");
  assert.match(await textOf(page, ".verdict.failed"), /The answer is legal, but scores 0$/);
  assert.match(await textOf(page, ".caption"), /This answer scores 0\.$/);
});

test("the line that names a crash's cause can be seen, although a long trace follows it", async () => {
  const page = await openCase(lab, "faulty.html", "traced");
  assert.match(await textOf(page, ".verdict"), /StackOverflowError/);
  assert.match(await textOf(page, "pre"), /^Exception in thread main[^]*\[\.\.\.\][^]* at f$/);
});

test("a total that a failure has zeroed says so, and no proof is counted that was not checked", async () => {
  const page = await lab.open("faulty.html");
  assert.equal(await figureOf(page, "Total, as one failed case zeroes it"), "0");
  assert.doesNotMatch(await textOf(page, ".figures"), /Proven/);
});

test("failures stand apart from a plot's scale, fixed and broken cases differ, and the mean stays", async () => {
  const same = ["legal", "traced"].map((name) => `cases/${name}`).join(" ");
  lab.run(`gridlab run ice --inputs ${same} --out mixed/a -- sh other.sh`);
  lab.run("gridlab run ice --inputs cases/empty cases/cut cases/fine --out mixed/b -- sh faulty.sh");
  lab.run("gridlab compare mixed other --html mixed.html");
  const page = await lab.open("mixed.html");
  const middles = (selector) =>
    page.locator(`.plots ${selector}`).evaluateAll((marks) => {
      return marks.map((mark) => mark.getBBox()).map(({ y, height }) => y + height / 2);
    });
  const [fixed, failed, grid] = [await middles(".fixed"), await middles(".failure"), await middles(".grid")];
  assert.deepEqual([fixed.length, new Set([...fixed, ...failed]).size], [1, 3]);
  assert.ok(Math.max(...fixed, ...failed) + 10 < Math.min(...grid));
  assert.match(await textOf(page, ".plots"), /brokenfailed in bothfixed.*Dashed line: mean without failures/);
});

test("two runs in one report are named, each with its note", async () => {
  for (const [run, seed] of Object.entries({ one: 1, two: 2 })) {
    lab.write("seeds", String(seed));
    lab.run(`gridlab run ice --seeds seeds --size 8 --effort 0 --out both/${run} --note try-${run}`);
  }
  lab.run("gridlab report both --html both.html");
  const page = await lab.open("both.html");
  assert.deepEqual((await page.locator("td:nth-child(2)").allTextContents()).sort(), [
    "both/one",
    "both/two",
  ]);
  assert.match(await textOf(page, ".facts"), /try-one \(both\/one\).*try-two \(both\/two\)/);
  await page.click("tr:has-text('both/two') a");
  await page.getByText("ice: 0000.txt of both/two").waitFor();
});

test("either run's copy of an input serves, and a lost or changed answer is not shown", async () => {
  fs.cpSync(lab.path("good"), lab.path("old"), { recursive: true });
  fs.rmSync(lab.path("old/in"), { recursive: true });
  lab.write("old/out/cut", "");
  lab.run("gridlab compare old good --html lost.html");
  const page = await openCase(lab, "lost.html", "fine");
  await drawn(page);
  assert.equal(
    await pixelsOf(page.locator(".viewer").first()),
    await pixelsOf(page.locator(".viewer").last()),
  );
  assert.equal(await page.locator(".viewer").count(), 2);
  const cause = "the old run's answer is lost or changed";
  assert.equal(await textOf(page, "main .notices"), `A replay is missing, as ${cause}: cut.`);
  assert.deepEqual(await page.locator(`tr:has-text("${cause}") a`).allTextContents(), ["cut"]);
  assert.equal(await page.isVisible("dialog .notices"), false);
  const oneSided = await openCase(lab, "lost.html", "cut");
  assert.deepEqual(await oneSided.locator(".viewer h2").allTextContents(), ["ice: new, good"]);
  assert.ok(await oneSided.locator("dialog").getByText(cause).isVisible());
});

test("the page, the row and the opened case say that a run keeps no answers", async () => {
  lab.write("bare/record.jsonl", lab.read("good/record.jsonl"));
  lab.run("gridlab compare bare good --html half.html");
  const half = await openCase(lab, "half.html", "fine");
  for (const part of ["main .notices", "tbody tr >> nth=0", "dialog .notices"])
    assert.match(await textOf(half, part), /the old run keeps no answers/);
  lab.run("gridlab report bare --html bare.html");
  const bare = await lab.open("bare.html", undefined, "#case=fine");
  assert.deepEqual(await bare.locator("main .notices li").allTextContents(), [
    "A replay is missing, as this run keeps no answers: every case.",
    "fine: A replay is missing, as this run keeps no answers.",
  ]);
});

test("output without end has its legal steps, its fault and one cause", async () => {
  const solver = "ice --effort 0 --quiet | head -n 20; yes 0 0";
  lab.run("gridlab run ice --inputs cases/empty --out flood -- sh -c", solver);
  lab.run("gridlab report flood --html flood.html");
  const page = await openCase(lab, "flood.html", "empty");
  const cause = await textOf(page, "td.long");
  assert.match(cause, /^line 2[12]: /);
  assert.equal(await textOf(page, ".verdict"), `Illegal at ${cause}`);
  assert.ok((await stepOf(page)) >= 20 && (await hasFaultRing(page)));
});

test("a trace keeps its tabs, and a panic between a log and a backtrace is whole", async () => {
  const panic = `thread 'main' panicked at src/main.rs:3:5: ${"x".repeat(300)}`;
  lab.write("log", `${"iteration\n".repeat(999)}${panic}\n${"\tat a.long.name.of.a.function\n".repeat(60)}`);
  lab.run("gridlab run ice --inputs cases/fine --out panic -- sh -c", "cat log >&2; exit 1");
  lab.run("gridlab report panic --html panic.html");
  const stderr = await textOf(await openCase(lab, "panic.html", "fine"), "pre");
  assert.ok(stderr.includes(`\n${panic}\n\tat a.long`));
});

test("a comparison's table gives the cause of a failure", async () => {
  lab.run("gridlab compare good faulty --html causes.html");
  const page = await lab.open("causes.html");
  assert.match(await textOf(page, "[data-case=empty] .long"), /^new: exit status: 3/);
});

test("a browser that cannot unpack replays says so", async () => {
  lab.run("gridlab vis ice cases/fine -o case.html");
  for (const name of ["case.html", "faulty.html"]) {
    const page = await lab.open(name, undefined, "#case=fine", () => delete window.DecompressionStream);
    assert.ok(await page.getByText("They need Chrome 108, Firefox 113 or Safari 16.4.").isVisible());
  }
});
