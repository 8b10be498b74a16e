import { cpSync } from "node:fs";
import { join } from "node:path";
import { assert, assertEquals } from "../support/assert.ts";
import { CORPUS, needsCorpus } from "../support/corpus.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, widget } from "../support/screens.ts";
import { APP, filesIn, inSession, startFolder } from "./on_disk.ts";
import { button, checkout, id, label, receipt, seek, simulateApp, tap } from "./screens.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

async function order(session) {
  await seek(session, "total");
  await tap(session, "gift");
  await tap(session, "pay");
  await tap(session, "done");
}

const ordering = (payId = "pay", capabilities = APP) => async (rig) => {
  simulateApp(rig, checkout(payId), { [id(payId)]: receipt() });
  await inSession(rig, order, capabilities);
};

/** Counts the page source reads beyond the one that every session has at its end. */
const extraReads = (rig) => rig.captures() - rig.mock.seen("DELETE ~").length;
const repairs = async (folder) => (await folder.failures()).map(({ kind, repair }) => [kind, repair?.value]);

Deno.test("one page source is the baseline for all of a screen's locators, and a second green run reads nothing before it quits", async () => {
  using folder = startFolder();
  assertEquals(extraReads(await folder.run(ordering())), 2);
  const kept = filesIn(join(folder.path, "memory"));
  assertEquals(extraReads(await folder.run(ordering())), 0);
  assertEquals(filesIn(join(folder.path, "memory")), kept);
});

Deno.test("a red run is repaired from a green one, and not without it", async () => {
  using folder = startFolder();
  await folder.run(ordering("submit"));
  assertEquals(await repairs(folder), [["dead_step", undefined]]);
  await folder.run(ordering());
  await folder.run(ordering("submit"));
  assertEquals(await repairs(folder), [["changed", id("submit")]]);
});

Deno.test("a baseline is captured again after a week but not for each build, and is kept while a locator needs it", async () => {
  using folder = startFolder();
  const build = (number) => ({ ...APP, "appium:app": `/builds/${number}/shop-${number}.apk` });
  await folder.run(ordering("pay", build(1)));
  folder.clock.advance(6 * DAY_MS);
  assertEquals(extraReads(await folder.run(ordering("pay", build(1)))), 0);
  folder.clock.advance(2 * DAY_MS);
  assertEquals(extraReads(await folder.run(ordering("pay", build(1)))), 2);
  assertEquals(extraReads(await folder.run(ordering("pay", build(2)))), 0);
  for (const number of [3, 4, 5, 6, 7]) {
    folder.clock.advance(8 * DAY_MS);
    await folder.run(ordering("pay", build(number)));
  }
  folder.clock.advance(90 * DAY_MS);
  for (const _ of [1, 2, 3]) await folder.run(ordering("submit", build(8)));
  assertEquals(await repairs(folder), [["changed", id("submit")]]);
  assert(filesIn(join(folder.path, "memory")).length <= 12);
});

Deno.test("the same locator has a baseline for each step that comes before it", async () => {
  const dialog = (title, accept, acceptId) =>
    android(
      label("heading", title, 100),
      widget("Button", { "resource-id": acceptId, text: accept, y: 300 }),
      button("no", "Cancel", 400),
    );
  const answering = (opener, acceptIds = {}) => async (rig) => {
    simulateApp(rig, checkout(), {
      [id("pay")]: dialog("Pay now?", "Pay", acceptIds.pay ?? "android:id/button1"),
      [id("cancel")]: dialog("Discard the order?", "Discard", acceptIds.cancel ?? "android:id/button1"),
    });
    await inSession(rig, async (session) => {
      await tap(session, opener);
      await session.click("id", "android:id/button1");
    });
  };
  const renamed = { pay: id("confirm"), cancel: id("discard") };
  using folder = startFolder();
  await folder.run(answering("pay"));
  await folder.run(answering("cancel", renamed));
  assertEquals((await folder.failures())[0].baseline, undefined);
  await folder.run(answering("cancel"));
  for (const [opener, acceptId] of Object.entries(renamed)) {
    await folder.run(answering(opener, renamed));
    assertEquals(await repairs(folder), [["changed", acceptId]]);
  }
});

Deno.test("another app or platform has baselines of its own", async () => {
  using folder = startFolder();
  await folder.run(ordering());
  for (const other of [{ "appium:appPackage": "com.other" }, { "appium:automationName": "Espresso" }]) {
    await folder.run(ordering("submit", { ...APP, ...other }));
    assertEquals((await folder.failures())[0].baseline, undefined);
  }
});

Deno.test("the flavours of one app share their baselines", async () => {
  using folder = startFolder();
  const staging = (text) => text.replaceAll("com.demo", "com.demo.staging");
  const paying = (payId) => async (rig) => {
    simulateApp(rig, staging(checkout(payId)));
    const test = async (session) => {
      for (const name of ["gift", "pay"]) await session.click("id", staging(id(name)));
    };
    await inSession(rig, test, { ...APP, "appium:appPackage": "com.demo.staging" });
  };
  await folder.run(ordering());
  await folder.run(paying("submit"));
  assertEquals(await repairs(folder), [["changed", staging(id("submit"))]]);
  assertEquals(extraReads(await folder.run(paying("pay"))), 0);
});

Deno.test("a baseline is still found once the step before has been rewritten", async () => {
  using folder = startFolder();
  await folder.run(ordering());
  await folder.run(async (rig) => {
    simulateApp(rig, checkout("submit"));
    await inSession(rig, async (session) => {
      await session.click("xpath", '//*[@text="Gift wrap"]');
      await tap(session, "pay");
    });
  });
  assertEquals(await repairs(folder), [["changed", id("submit")]]);
});

Deno.test("an element that is found but is in no page source costs only one read", async () => {
  using folder = startFolder();
  const toast = (rig) => inSession(rig, (session) => session.click("id", "ok"));
  const options = { source: android(label("title", "Nothing here", 100)) };
  assertEquals([extraReads(await folder.run(toast, options)), extraReads(await folder.run(toast, options))], [1, 0]);
});

Deno.test("copying one folder over another merges them", async () => {
  using green = startFolder();
  using red = startFolder();
  await green.run(ordering());
  red.clock.advance(60_000);
  await red.run(ordering("submit"));
  const before = [...filesIn(green.path), ...filesIn(red.path)];
  cpSync(green.path, red.path, { recursive: true });
  assertEquals(filesIn(red.path), [...new Set(before)].sort());
  assertEquals(await repairs(red), [["changed", id("submit")]]);
});

Deno.test(
  "real app updates, played green and then red, get a repair or a text change, and no wrong one",
  needsCorpus,
  async () => {
    const cases = Deno.readTextFileSync(join(CORPUS, "updates.jsonl")).trim().split("\n").map((line) =>
      JSON.parse(line)
    );
    const STRATEGIES = { accessibility_id: "accessibility id", uiautomator: "-android uiautomator" };
    const playing = (version) => async ({ mock, open }) => {
      mock.on("POST ~/url", null);
      mock.on("POST ~/element", version === "old" ? elementReference("e") : webDriverError(404, "no such element"));
      for (const each of cases) {
        mock.source = Deno.readTextFileSync(join(CORPUS, each[version]));
        const [, name, value] = /^(\w+)=(.*)$/s.exec(each.locator);
        const appPackage = /package="([^"]+)"/.exec(mock.source)[1];
        await inSession({ open }, async (session) => {
          await session.post("/url", { url: `app://${each.old}` });
          await session.click(STRATEGIES[name] ?? name, value);
        }, { ...APP, "appium:appPackage": appPackage });
      }
    };
    using folder = startFolder();
    await folder.run(playing("old"));
    await folder.run(playing("new"));
    const failures = await folder.failures();
    assertEquals(failures.length, cases.length);
    const answered = failures.map(({ repair, textChange }, i) => ({ ...cases[i], got: (repair ?? textChange)?.node }))
      .filter(({ got }) => got);
    assertEquals(answered.filter(({ got, node }) => got !== node), []);
    assert(answered.length >= 0.9 * cases.length, `${answered.length} of ${cases.length}`);
  },
);

Deno.test("a failed test stores no baseline, even of the screens long before its failure", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    simulateApp(rig, checkout(), { [id("pay")]: receipt() });
    await inSession(rig, async (session) => {
      await order(session);
      for (const _ of [1, 2, 3]) await session.findAll("id", id("gone"));
    });
  });
  assertEquals(filesIn(folder.path).filter((name) => name.startsWith("memory")), []);
  await folder.run(ordering());
  assert(filesIn(folder.path).some((name) => name.startsWith("memory")));
});
