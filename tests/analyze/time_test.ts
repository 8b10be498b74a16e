import { profileTime } from "../../lib/recorder/analyze/time.ts";
import { adviceText, durationText, timeProfileLines } from "../../lib/report/text/recorder/time.ts";
import { inSession, reviewFolder, startFolder } from "../recorder/on_disk.ts";
import { button, catalogue, checkout, id, label, simulateApp } from "../recorder/screens.ts";
import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { elementReference } from "../support/mock.ts";
import { android, widget } from "../support/screens.ts";
import {
  capture,
  click,
  found,
  implicitWait,
  notFound,
  pause,
  poll,
  quit,
  read,
  reported,
  scriptedFolder,
  send,
  start,
  tap,
} from "./time_script.ts";

async function profile(...sessions) {
  using folder = scriptedFolder();
  folder.run(sessions);
  return await profileTime(await folder.review());
}

const withoutZeros = (parts) => Object.fromEntries(Object.entries(parts).filter(([, ms]) => ms !== 0));
const summarise = ({ advice }) => advice.map(({ kind, find, savingMs }) => [kind, find?.value, savingMs]);
const passing = (...steps) => reported("buys", "passed", ...steps);
const failing = (...steps) => reported("buys", "failed", ...steps);

const PARTS = {
  "each kind of command has its part": [
    [start(3000), tap("a"), pause(70), read("b", "x"), notFound("c"), send("chore", "mobile: shell"), quit(500)],
    { sessions: 3500, hits: 200, misses: 100, actions: 200, reads: 100, idle: 70 },
  ],
  "the pauses between the tries of a find count as not found, up to the try that has a match": [
    [poll("a", 3), pause(400), found("a"), pause(50), click("a")],
    { hits: 100, misses: 1500, actions: 100, idle: 50 },
  ],
  "a pause after a find that is not repeated is idle": [
    [notFound("a"), pause(400), found("b")],
    { hits: 100, misses: 100, idle: 400 },
  ],
  "a pause before a scroll is idle, although the find is then repeated": [
    [notFound("a"), pause(400), send("interaction", "actions"), notFound("a")],
    { misses: 200, actions: 100, idle: 400 },
  ],
  "a pause between two tests is idle, although both look for the same element": [
    [passing(notFound("a")), pause(400), reported("next", "passed", notFound("a"))],
    { misses: 200, idle: 400 },
  ],
  "a poll of two locators in turn counts each pause once": [
    [notFound("a"), notFound("b"), pause(400), notFound("a"), notFound("b"), pause(400), notFound("a"), found("b")],
    { hits: 100, misses: 1300 },
  ],
  "a find that is repeated after many other commands is no poll": [
    [notFound("a"), pause(400), Array(4).fill(read("b", "x")), notFound("a")],
    { hits: 400, misses: 200, reads: 400, idle: 400 },
  ],
  "the time that the recorder held a command is the recorder's": [
    [found("a"), click("a", { ms: 900, heldMs: 800 })],
    { hits: 100, actions: 100, recorder: 800 },
  ],
  "a capture that a reporter waited for is the recorder's": [
    [failing(found("a"), pause(10), capture(checkout(), 700), pause(750)), quit()],
    { sessions: 100, hits: 100, idle: 60, recorder: 700 },
  ],
  "a capture while the test was silent delayed nobody": [
    [found("a"), capture(checkout(), 700), pause(750), quit()],
    { sessions: 100, hits: 100, idle: 750 },
  ],
  "commands that overlap are counted once": [
    [found("a", 1000), pause(-900), send("read", "get source"), pause(750), send("read", "get screenshot")],
    { hits: 1000, reads: 50 },
  ],
};

for (const [title, [steps, parts]] of Object.entries(PARTS)) {
  Deno.test(`time: ${title}`, async () => {
    const time = await profile(steps);
    assertEquals(withoutZeros(time.parts), parts);
    assertEquals(time.totalMs, Object.values(parts).reduce((a, b) => a + b));
  });
}

Deno.test("time: every locator is listed with its finds and their pauses, costliest first", async () => {
  const { locators, counts } = await profile([start(), tap("a"), poll("b", 2), tap("c"), tap("a")], [found("d", 300)]);
  const rows = locators.map(({ find, count, notFound, ms }) => [find.value, count, notFound, ms]);
  assertEquals(rows, [["b", 2, 2, 600], ["d", 1, 0, 300], ["a", 2, 0, 200], ["c", 1, 0, 100]]);
  assertEquals(counts, { sessions: 2, commands: 9, finds: 6, notFound: 2 });
});

const popup = (more = {}) => [implicitWait(5000), notFound("offer", 5100, more)];
const OFFER_SAVES = (ms) => [["absence_wait", "offer", ms]];
const sleep = (ms) => [tap("a"), pause(ms), tap("b")];

const ADVICE = {
  "an optional popup that waits out the implicit wait": [[passing(popup(), tap("a"), popup())], OFFER_SAVES(10_000)],
  "an optional popup that waits out an explicit wait": [[passing(poll("offer", 5), tap("a"))], OFFER_SAVES(2000)],
  "a popup that a test of unknown outcome went on without": [[popup(), tap("a"), quit()], OFFER_SAVES(5000)],
  "a popup before a later failure": [[failing(popup(), tap("a"), notFound("pay", 5100))], OFFER_SAVES(5000)],
  "a popup that once took 2 s to appear keeps those 2 s": [
    [passing(popup(), tap("a"), found("offer", 2000))],
    OFFER_SAVES(3100),
  ],
  "none for a popup that once took nearly the whole wait to appear, but a warning": [
    [passing(popup(), tap("a"), found("offer", 4500))],
    [["near_timeout", "offer", 0]],
  ],
  "none for the timeout that a test failed on": [[failing(tap("a"), popup())], []],
  "none for a timeout whose failed test then tapped": [[failing(popup({ wasFoundBefore: true }), tap("out"))], []],
  "none for a wait in the clean-up after a failure": [
    [failing(notFound("pay"), send("read", "get screenshot"), popup(), tap("out"))],
    [],
  ],
  "none for a timeout that ended a test of unknown outcome": [[tap("a"), popup(), quit()], []],
  "none for a timeout that was followed by a screenshot": [[popup(), send("read", "get screenshot"), tap("a")], []],
  "none for a timeout that was followed by a start of the app": [
    [popup(), send("chore", "mobile: activateApp"), tap("a")],
    [],
  ],
  "none for a very long wait in a test of unknown outcome": [[poll("offer", 60), tap("a")], []],
  "none for a slow find that no wait explains": [[passing(notFound("offer", 5100), tap("a"))], []],
  "none when the driver ignored the implicit wait": [[passing(implicitWait(5000), notFound("offer", 1500))], []],
  "none for a wait that ended with a match": [[passing(poll("a", 9), tap("a"))], []],
  "none for one of two elements that the test waited for together": [
    [passing(Array(5).fill([notFound("offer"), pause(400), notFound("home")]), tap("home"))],
    [],
  ],

  "a fixed sleep": [[passing(sleep(3020))], [["fixed_sleep", "b", 3020]]],
  "a pause of the same length each time": [[passing(sleep(1240), sleep(1260))], [["fixed_sleep", "b", 2500]]],
  "none for a pause of no round length": [[passing(sleep(3320))], []],
  "none for a short pause": [[passing(sleep(500))], []],
  "none for a sleep after which the element was still missing": [
    [passing(tap("a"), pause(3000), poll("b", 2), tap("b"))],
    [],
  ],
  "none for the interval of a poll": [[passing(read("a", "0%"), pause(1000), read("a", "100%"))], []],
  "none for the time between two tests": [[passing(tap("a")), pause(3000), reported("b", "passed", tap("b"))], []],

  "an element that came just before the implicit wait ran out": [
    [passing(implicitWait(5000), found("a", 4100))],
    [["near_timeout", "a", 0]],
  ],
  "an element that the last try of the implicit wait found": [
    [passing(implicitWait(5000), found("a", 5200))],
    [["near_timeout", "a", 0]],
  ],
  "none for an XPath that is as slow as every other": [
    [passing(implicitWait(2000), found("//a", 1700), found("//b", 1800))],
    [],
  ],
  "none for an element that came well within the wait": [[passing(implicitWait(5000), found("a", 3900))], []],
  "an element that came just before an explicit wait that ran out in another attempt": [
    [failing(poll("a", 11)), passing(poll("a", 9), pause(400), found("a"))],
    [["near_timeout", "a", 0]],
  ],
};

for (const [title, [steps, expected]] of Object.entries(ADVICE)) {
  Deno.test(`advice: ${title}`, async () => assertEquals(summarise(await profile(steps)), expected));
}

Deno.test("advice: sessions that follow one another on one device could be one", async () => {
  const steps = [start(8000), tap("a"), quit(1000)];
  assertEquals(summarise(await profile(steps, steps, steps)), [["session_start", undefined, 18_000]]);
  assertEquals(summarise(await profile(steps, { steps, startsAt: 500 })), []);
  assertEquals(summarise(await profile(steps, { steps, device: "Galaxy" })), []);
  assertEquals(summarise(await profile(steps, [start(8000, { error: "session not created" })])), []);
  assertEquals(summarise(await profile([start(), quit()], [start(), quit()])), []);
});

const PAY = '//*[@resource-id="com.demo:id/pay"]';
const slowly = (xpath, more = {}) => [found("a"), found(xpath, 900, more), click(xpath), found(xpath, 900, more)];

/** Returns the faster locator that is advised, given the baselines on which the XPath was found. */
async function adviseFaster(xpath, sources, steps = slowly(xpath)) {
  using folder = scriptedFolder();
  for (const source of sources) folder.baseline(source, [xpath]);
  folder.run([passing(steps)]);
  const { advice } = await profileTime(await folder.review());
  return advice.find(({ kind }) => kind === "slow_xpath")?.faster.value;
}

const cards = android(
  ["bakery", "dairy"].map((name, i) =>
    widget("LinearLayout", { y: i * 100 }, widget("Button", { id: name, text: "Open", y: i * 100 }))
  ),
);

const FASTER = {
  "an id for an XPath that tests the id": [PAY, [checkout()], "com.demo:id/pay"],
  "an id for a path to a control": ["/hierarchy/*/android.widget.Button[1]", [checkout()], "com.demo:id/pay"],
  "a text for an XPath that tests the text, and never the id": [
    '//android.widget.Button[@text="Place order"]',
    [checkout()],
    'new UiSelector().text("Place order")',
  ],
  "none that drops a test of state": [`${PAY}[@clickable="true"]`, [checkout()]],
  "none that adds a text": ["//android.widget.TextView", [android(widget("TextView", { text: "Thank you" }))]],
  "none that pins the first row of a list": ["(//android.widget.Button)[1]", [catalogue("Tent", "Stove")]],
  "none for the first row of a list that has one row today": [
    '(//*[@resource-id="com.demo:id/add"])[1]',
    [catalogue("Tent")],
  ],
  "none that counts elements": [
    "/hierarchy/*/android.widget.ImageView[2]",
    [android(widget("ImageView", { y: 100 }), widget("ImageView", { y: 200 }))],
  ],
  "none from a page source that is cut short": [PAY, [checkout().replace(/Cancel.*/s, "")]],
  "none that pins the first of several cards": ["(//android.widget.Button)[1]", [cards]],
  "none that drops what the element must hold": [
    '//*[@resource-id="com.demo:id/cart"][*[@resource-id="com.demo:id/badge"]]',
    [android(widget("FrameLayout", { id: "cart" }, widget("ImageView", { id: "badge" })))],
  ],
  "none without a stored screen": [PAY, []],
  "none that has a second match on another of the XPath's screens": [
    '//android.widget.Button[@resource-id="com.demo:id/pay"]',
    [android(button("pay", "Pay", 100)), android(button("pay", "Pay", 100), label("pay", "Total", 200))],
  ],
  "none that finds an element where the XPath finds none": [
    '//android.widget.Button[@resource-id="com.demo:id/pay"]',
    [android(button("pay", "Pay", 100)), android(label("pay", "Total", 200))],
  ],
};

for (const [title, [xpath, sources, expected]] of Object.entries(FASTER)) {
  Deno.test(`faster locator: ${title}`, async () => assertEquals(await adviseFaster(xpath, sources), expected));
}

Deno.test("faster locator: a capture proves it only if the test did nothing between the find and the capture", async () => {
  assertEquals(await adviseFaster(PAY, [], [slowly(PAY), capture(checkout())]), "com.demo:id/pay");
  assertEquals(await adviseFaster(PAY, [], [slowly(PAY), click(PAY), capture(checkout())]), undefined);
});

Deno.test("faster locator: none for an XPath that is quick, has several matches, or is used under an element", async () => {
  const within = { target: { using: "xpath", value: PAY, within: "unknown" } };
  for (
    const steps of [[found("a"), found(PAY, 140), found(PAY, 140)], slowly(PAY, { matches: 2 }), slowly(PAY, within)]
  ) {
    assertEquals(await adviseFaster(PAY, [checkout()], steps), undefined);
  }
});

Deno.test("faster locator: a find of all matches is not narrowed to the one that there is today", async () => {
  const xpath = "//android.widget.CheckBox";
  assertEquals(await adviseFaster(xpath, [checkout()]), "com.demo:id/gift");
  assertEquals(await adviseFaster(xpath, [checkout()], slowly(xpath, { isList: true })), undefined);
});

Deno.test("faster locator: time that may have been an implicit wait is not blamed on the XPath", async () => {
  const waited = [implicitWait(5000), slowly(PAY)];
  assertEquals(await adviseFaster(PAY, [checkout()], waited), undefined);
  const slowSource = send("read", "get source", { ms: 800 });
  assertEquals(await adviseFaster(PAY, [checkout()], [waited, slowSource]), "com.demo:id/pay");
});

Deno.test("faster locator: the baseline of another flavour of the app proves nothing", async () => {
  using folder = scriptedFolder();
  folder.baseline(checkout(), [PAY], "android-com.demo.debug-00000001");
  folder.run([passing(slowly(PAY))]);
  assertEquals(summarise(await profileTime(await folder.review())), []);
});

Deno.test("faster locator: no saving is given without a find by another strategy to measure it against", async () => {
  using folder = scriptedFolder();
  folder.baseline(checkout(), [PAY]);
  folder.run([passing(found(PAY, 900))]);
  const { advice: [advice] } = await profileTime(await folder.review());
  assertEquals(advice.savingMs, 0);
  assertStringIncludes(adviceText(advice), "no find by another strategy");
});

Deno.test("the baselines and the times that the recorder stores give advice", async () => {
  using folder = startFolder();
  const test = async (rig) => {
    simulateApp(rig, checkout());
    rig.mock.on("POST ~/timeouts", null);
    rig.mock.on("POST ~/elements", ({ body }) => {
      rig.clock.advance(body.using === "xpath" ? 450 : 5000);
      return body.using === "xpath" ? [elementReference("00")] : [];
    });
    await inSession(rig, async (session) => {
      await session.post("/timeouts", { implicit: 5000 });
      await session.findAll("id", id("offer"));
      await session.findAll("xpath", PAY);
      await session.click("id", id("cancel"));
    });
  };
  await folder.run(test);
  await folder.run(test);
  const { advice } = await profileTime(await reviewFolder(folder.path));
  assertEquals(advice.map(({ kind, savingMs, faster }) => [kind, savingMs, faster?.value]), [
    ["absence_wait", 5000, undefined],
    ["slow_xpath", 450, id("pay")],
  ]);
});

Deno.test("the profile in words", async () => {
  using folder = scriptedFolder();
  folder.baseline(checkout(), [PAY]);
  const place = { file: "tests/test_shop.py", line: 12 };
  folder.run([
    [start(4000), passing(slowly(PAY), popup({ place }), sleep(2000)), quit()],
    [start(4000), reported("waits", "passed", implicitWait(5000), found("receipt", 4600)), quit()],
  ]);
  assertEquals(timeProfileLines(await profileTime(await folder.review())), [
    "Time: 22.3 s in 2 sessions; 14 commands, 7 finds, 1 not found.",
    "        8.2 s   37%  starting and quitting sessions",
    "        6.7 s   30%  finding elements",
    "        5.1 s   23%  waiting for elements that were not found",
    "          2 s    9%  pauses in the tests",
    "       300 ms    1%  taps, typing and other actions",
    "Advice:",
    "  id=offer was not found after the implicit wait of 5 s and the test went on. Since the test can do without it, " +
    "set the implicit wait to 0 for this check, to save up to 5 s. (tests/test_shop.py:12)",
    "  A new session followed another on the same device once, which took 4.1 s. " +
    "Share one session and restart the app between tests, to save up to 4.1 s.",
    "  The test paused for 2 s after click id=a. If that is a fixed sleep, wait for id=b instead, to save up to 2 s.",
    `  xpath=${PAY} took 1.8 s in 2 finds. ` +
    "Use id=com.demo:id/pay, which selects the same element on the recorded screens, to save about 1.6 s.",
    "  id=receipt was found only after 4.6 s, and the implicit wait is 5 s. " +
    "Give it a longer wait, or the test may fail on a slower device.",
    "Locators, costliest first:",
    "        5.1 s  id=offer (1 find, 1 not found)",
    "        4.6 s  id=receipt (1 find)",
    `        1.8 s  xpath=${PAY} (2 finds)`,
    "       200 ms  id=a (2 finds)",
    "       100 ms  id=b (1 find)",
  ]);
});

Deno.test("a duration is written in the unit that suits it", () => {
  const texts = [999, 12_540, 119_600, 3_599_600, 3_900_000].map(durationText);
  assertEquals(texts, ["999 ms", "12.5 s", "2 min 0 s", "1 h 0 min", "1 h 5 min"]);
});
