import { goesBackAndForth, readHistory } from "../../lib/recorder/analyze/history.ts";
import { parseJUnit } from "../../lib/recorder/junit/parse.ts";
import { storeResults } from "../../lib/recorder/junit/stored.ts";
import { RecordFolder } from "../../lib/recorder/trace/folder.ts";
import { flakySection } from "../../lib/report/text/recorder/flaky.ts";
import { divergenceText } from "../../lib/report/text/recorder/history.ts";
import { assertEquals } from "../support/assert.ts";
import { found, notFound, pause, poll, quit, read, reported, scriptedFolder, send, start, tap } from "./time_script.ts";

const OUTCOMES = { P: "passed", F: "failed", R: "flaky", S: "skipped" };
const stepsOf = (letter) => [tap("cart"), letter === "F" ? poll("pay", 4) : tap("pay")];
const attempt = (letter, name = "buys") => reported(name, OUTCOMES[letter], stepsOf(letter));
const historyOf = async (folder, choice = {}) => await readHistory(await folder.review(choice));
const lettersOf = ({ ofTest }) =>
  [...ofTest.values()].map(({ outcomes }) =>
    outcomes.map((outcome) => Object.keys(OUTCOMES).find((letter) => OUTCOMES[letter] === outcome)).join("")
  );

Deno.test("a test goes back and forth when its outcome has changed briefly twice, and has not settled", () => {
  const isFlaky = (letters) => goesBackAndForth([...letters].map((letter) => OUTCOMES[letter]));
  const flaky = ["FPFPF", "PFPFP", "PFPF", "PFPPPFP", "PSFSPSF", "PRPPRP", "PFPFF", "FPFPPPP"];
  const steady = ["F", "PF", "PFP", "FPF", "PPFFF", "PFFPP", "PFFPPFFP", "PFPFFF", "FPFPPPPP", "PRPF", "PFPFFPPFFPPFF"];
  assertEquals(flaky.filter((letters) => !isFlaky(letters)), []);
  assertEquals(steady.filter(isFlaky), []);
});

Deno.test("after five alternating builds the test is flaky, and the report says where its attempts part", async () => {
  using folder = scriptedFolder();
  for (const [i, letter] of [..."FPFPF"].entries()) folder.run([[attempt(letter), attempt("PPFFF"[i], "broke")]]);
  const history = await historyOf(folder);
  const counts = [...history.ofTest.values()].map((
    { builds, failed, flaky, isFlaky },
  ) => [builds, failed, flaky, isFlaky]);
  assertEquals(counts, [[5, 3, 0, true], [5, 3, 0, false]]);
  assertEquals(await flakySection({ history }), [
    "Flaky (1):",
    "  buys: goes back and forth; it failed in 3 of 5 builds",
    "    The attempts part after click id=cart. The failing attempt had find id=pay: not found (4 times); " +
    "the passing attempt (build of 2026-01-04 00:00 UTC) had click id=pay.",
  ]);
});

Deno.test("a history ends at the reported build", async () => {
  using folder = scriptedFolder();
  for (const [i, letter] of [..."PFPFP"].entries()) folder.run([attempt(letter)], { build: `b${i}` });
  const history = await historyOf(folder, { build: "b2" });
  assertEquals([lettersOf(history), history.flaky], [["PFP"], []]);
});

Deno.test("the shards of a build count as one build, by their build id or because they overlap", async () => {
  using folder = scriptedFolder();
  folder.run([attempt("F")], { build: "1" });
  folder.run([attempt("P")], { build: "1" });
  folder.run([[attempt("P"), pause(5000)]], { startsAt: 2e8 });
  folder.run([attempt("P", "other")], { startsAt: 2e8 + 1000 });
  folder.run([attempt("P")], { build: "3", startsAt: 3e8 });
  const run = folder.run([attempt("F")], { build: "3", startsAt: 4e8 });
  const history = await historyOf(folder, { run });
  assertEquals([history.builds, lettersOf(history)], [3, ["RPF"]]);
});

Deno.test("a history reads at most 30 builds", async () => {
  using folder = scriptedFolder();
  for (let i = 0; i < 33; i++) folder.run([attempt("P")]);
  assertEquals((await historyOf(folder)).builds, 30);
});

Deno.test("a test that always fails on one platform and always passes on another is not flaky", async () => {
  const on = (letter) => ({ steps: attempt(letter), platform: letter === "F" ? "Android" : "iOS" });
  using inTurn = scriptedFolder();
  for (const letter of "FPFPF") inTurn.run([on(letter)]);
  assertEquals((await historyOf(inTurn)).flaky, []);

  using together = scriptedFolder();
  for (const build of ["1", "2"]) for (const letter of "FP") together.run([on(letter)], { build });
  assertEquals(lettersOf(await historyOf(together)), ["FF"]);

  using inOneRun = scriptedFolder();
  for (let i = 0; i < 2; i++) inOneRun.run([on("F"), on("P")]);
  assertEquals(lettersOf(await historyOf(inOneRun)), ["FF"]);
});

Deno.test("an update of the device's system does not hide that a test is flaky", async () => {
  using folder = scriptedFolder();
  for (const [i, letter] of [..."FPFPF"].entries()) {
    folder.run([{ steps: attempt(letter), platform: `Android ${13 + (i >> 1)} UiAutomator2` }]);
  }
  assertEquals((await historyOf(folder)).flaky.length, 1);
});

Deno.test("the statuses that tests gave to a device cloud make a history", async () => {
  using folder = scriptedFolder();
  for (const letter of "FPFPF") {
    const status = send("read", "report to the device cloud", { cloud: { outcome: OUTCOMES[letter] } });
    folder.run([{ steps: [start(), stepsOf(letter), status, quit()], testName: "buys" }]);
  }
  const history = await historyOf(folder);
  assertEquals([lettersOf(history), history.flaky.length], [["FPFPF"], 1]);
});

Deno.test("the JUnit results that were stored with the runs make a history", async () => {
  using folder = scriptedFolder();
  for (const letter of "FPFPF") {
    const id = folder.run([[start(), stepsOf(letter), quit()]]);
    const failure = letter === "F" ? '<failure message="NoSuchElementException: pay"/>' : "";
    const xml = `<testsuite><testcase classname="Shop" name="buys" time="2">${failure}</testcase></testsuite>`;
    await storeResults(new RecordFolder(folder.path), id, parseJUnit(new TextEncoder().encode(xml), "junit.xml"));
  }
  const history = await historyOf(folder);
  assertEquals([lettersOf(history), history.flaky[0].divergence.failing.matches], [["FPFPF"], 0]);
});

Deno.test("where no outcome is known, a find that goes back and forth is called flaky, and no test is", async () => {
  const linesFor = async (letters, nameOf) => {
    using folder = scriptedFolder();
    for (const letter of letters) folder.run([{ steps: [start(), stepsOf(letter), quit()], testName: nameOf(letter) }]);
    return await flakySection({ history: await historyOf(folder) });
  };
  const find = "find id=pay after click id=cart";
  const record = "goes back and forth; it failed in 3 of 5 builds";
  assertEquals(await linesFor("FPFPF", () => undefined), ["Flaky (1):", `  ${find}: ${record}`]);
  assertEquals(await linesFor("FPFPF", () => "buys"), ["Flaky (1):", `  ${find} in "buys": ${record}`]);
  assertEquals(await linesFor("FPFPF", (letter) => `test ${letter}`), []);
  assertEquals(await linesFor("PPFFP", () => undefined), []);
});

Deno.test("a damaged file of an earlier build is no problem of this build's report", async () => {
  using folder = scriptedFolder();
  folder.write(`runs/${folder.run([attempt("P")])}/run.jsonl`, "{");
  folder.run([attempt("P")], { startsAt: 1e9 });
  const review = await folder.review();
  assertEquals([lettersOf(await readHistory(review)), review.folders[0].flaws.size], [["P"], 0]);
});

const PARTINGS = {
  "the number of tries of a poll is no difference": [
    [poll("cart", 3), tap("cart"), notFound("pay")],
    [tap("cart"), tap("pay")],
    "after click id=cart. The failing attempt had find id=pay: not found; the passing attempt had click id=pay.",
  ],
  "a popup that only one attempt saw comes before the failure that it caused": [
    [tap("cart"), notFound("offer"), tap("next"), notFound("pay")],
    [tap("cart"), tap("offer"), tap("next"), tap("pay")],
    "after click id=cart. The failing attempt had find id=offer: not found; the passing attempt had click id=offer.",
  ],
  "the last value that differs is named, and not an earlier one": [
    [read("order", "#17"), tap("pay"), read("total", "11")],
    [read("order", "#18"), tap("pay"), read("total", "12"), tap("done")],
    'after click id=pay. The failing attempt had get text of id=total: "11"; ' +
    'the passing attempt had get text of id=total: "12".',
  ],
  "a set-up that only the first attempt had is skipped": [
    [tap("sign_in"), tap("cart"), notFound("pay")],
    [tap("cart"), found("pay")],
    "after click id=cart. The failing attempt had find id=pay: not found; the passing attempt had find id=pay.",
  ],
  "the closing of the app is no difference": [
    [tap("cart"), send("chore", "mobile: terminateApp")],
    [tap("cart"), tap("pay")],
    "after click id=cart. The failing attempt ended; the passing attempt had click id=pay.",
  ],
  "a first step can differ": [
    [notFound("cart")],
    [tap("cart"), tap("pay")],
    "at their first step. The failing attempt had find id=cart: not found; the passing attempt had click id=cart.",
  ],
};

async function retry(failingSteps, passingSteps) {
  using folder = scriptedFolder();
  folder.run([[reported("buys", "failed", failingSteps), reported("buys", "passed", passingSteps)]]);
  return (await historyOf(folder)).flaky[0];
}

for (const [title, [failingSteps, passingSteps, expected]] of Object.entries(PARTINGS)) {
  Deno.test(`where a retry parts: ${title}`, async () => {
    const { why, divergence } = await retry(failingSteps, passingSteps);
    assertEquals([why, divergenceText(divergence)], ["retry", `The attempts part ${expected}`]);
  });
}

Deno.test("attempts with the same commands are said to have taken the same steps", async () => {
  const { divergence } = await retry(tap("cart"), tap("cart"));
  assertEquals(divergenceText(divergence), "The failing attempt and the passing attempt took the same steps.");
  assertEquals((await retry([], tap("cart"))).divergence, undefined);
});
