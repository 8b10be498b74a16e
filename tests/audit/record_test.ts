import { auditSuite } from "../../lib/audit/audit.ts";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { inSession, startFolder } from "../recorder/on_disk.ts";
import { button, catalogue, checkout, id, label, receipt, seek, simulateApp, tap } from "../recorder/screens.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, widget } from "../support/screens.ts";

const IDS = ["total", "pay", "cancel", "done"];
const UPDATED = checkout("submit").replace(id("cancel"), id("abort"));

/** This test never uses `cancel`, so only a captured screen can show that `cancel` was renamed. */
const ordering = (source, taps = { [id("pay")]: receipt() }) => async (rig) => {
  simulateApp(rig, source, taps);
  await inSession(rig, async (session) => {
    await seek(session, "total");
    await tap(session, "pay");
    await tap(session, "done");
  });
};

const looking = (source) => async (rig) => {
  simulateApp(rig, source);
  await inSession(rig, (session) => seek(session, "total"));
};

const pageOf = (ids) => ids.map((name) => `${name} = (By.ID, "${id(name)}")`).join("\n");

/** Records the runs, each of which is a list of tests. */
async function recordRuns(runs) {
  const record = startFolder();
  for (const tests of runs) {
    await record.run(async (rig) => {
      for (const test of tests) await test(rig);
    });
  }
  return record;
}

/** Gives the status of each locator in the page object, or the value that the patch puts in its place. */
async function auditRuns(page, runs, options = {}) {
  using record = await recordRuns(runs);
  using code = tempFolder({ "page.py": page });
  const audit = await auditSuite([code.path], { records: [record.path], ...options });
  const { replacements } = await audit.plan();
  return audit.judgements.map(({ of, status }) => replacements.get(of)?.locator.value ?? status);
}

const outcomes = (...runs) => auditRuns(pageOf(IDS), runs);

const PATCHED = ["ok", id("submit"), id("abort"), "unverified"];

Deno.test("after green runs, nothing is broken, whatever state the last screen was in", async () => {
  const withBanner = checkout("pay", button("offer", "Winter sale", 600));
  assertEquals(await outcomes([ordering(withBanner)], [ordering(checkout()), looking(UPDATED)]), Array(4).fill("ok"));
});

Deno.test("one failure's screen repairs every locator of its baseline, and later screens are unverified", async () => {
  assertEquals(await outcomes([ordering(checkout())], [ordering(UPDATED)]), PATCHED);
});

Deno.test("a locator is repaired when one recorder saw it pass and then fail", async () => {
  const statuses = await outcomes([ordering(checkout()), looking(checkout()), ordering(UPDATED)]);
  assertEquals(statuses, ["ok", id("submit"), id("abort"), "ok"]);
});

Deno.test("a locator is repaired when the new version of its screen is already a baseline too", async () => {
  const usingNewId = async (rig) => {
    simulateApp(rig, UPDATED);
    await inSession(rig, (session) => seek(session, "abort"));
  };
  assertEquals(await outcomes([ordering(checkout())], [usingNewId, ordering(UPDATED)]), PATCHED);
});

Deno.test("a locator that failed because its screen never showed is unverified", async (t) => {
  const dialog = android(widget("LinearLayout", { id: "parentPanel" }, label("message", "Rate us?", 200)));
  const screensAfterTap = {
    "the tap did nothing": checkout(),
    "an error screen": android(label("title", "Something went wrong", 100), button("retry", "Try again", 300)),
    "a dialog": dialog,
    "another app": android(button("icon", "Shop", 200)).replaceAll("com.demo", "com.android.launcher3"),
  };
  for (const [name, source] of Object.entries(screensAfterTap)) {
    await t.step(name, async () => {
      const statuses = await outcomes([ordering(checkout())], [ordering(checkout(), { [id("pay")]: source })]);
      assertEquals(statuses, ["ok", "ok", "ok", "unverified"]);
    });
  }
});

Deno.test("a find that the driver could not run leaves its locator unverified", async () => {
  const crashing = async (rig) => {
    simulateApp(rig, android(label("title", "Checkout", 100)));
    rig.mock.on("POST ~/element", webDriverError(500, "unknown error"));
    await inSession(rig, (session) => seek(session, "pay"));
  };
  assertEquals(await auditRuns(pageOf(["pay"]), [[crashing]]), ["unverified"]);
});

Deno.test("a locator that failed on its own screen, or has never worked, is broken", async () => {
  const withoutPay = checkout().replace(button("pay", "Place order", 400), "");
  assertEquals(await outcomes([ordering(checkout())], [ordering(withoutPay)]), ["ok", "broken", "ok", "unverified"]);
  assertEquals(await auditRuns(pageOf(["pay"]), [[ordering(withoutPay)]]), ["broken"]);
});

Deno.test("a locator that passed in one test is ok, though another test looked for it on the wrong screen", async () => {
  const tests = [ordering(checkout()), ordering(checkout(), {})];
  assertEquals(await outcomes([ordering(checkout())], tests), Array(4).fill("ok"));
});

Deno.test("a locator that passes when its test is retried is ok", async () => {
  const later = (test) => (rig) => (rig.clock.advance(5000), test(rig));
  const withoutPay = checkout().replace(button("pay", "Place order", 400), "");
  const tests = [ordering(withoutPay), later(ordering(checkout()))];
  assertEquals(await outcomes([ordering(checkout())], tests), Array(4).fill("ok"));
});

const PRICE = `PRICE = (By.XPATH, '//*[@text="Total: 12"]')`;
const OTHER_CART = checkout("submit").replace("Total: 12", "Total: 30");

/** Checks the price, and then takes more steps than a record keeps. */
const checkingPrice = (source) => async (rig) => {
  simulateApp(rig, source, { [id("cancel")]: receipt() });
  await inSession(rig, async (session) => {
    await session.find("xpath", '//*[@text="Total: 12"]');
    for (let i = 0; i < 8; i++) for (const name of ["gift", "title"]) await tap(session, name);
    await tap(session, "cancel");
  });
};

Deno.test("another test's cart does not break a price that passed, or one that no test checked", async () => {
  const green = [checkingPrice(checkout()), ordering(checkout())];
  const options = { updateText: true };
  assertEquals(await auditRuns(PRICE, [green, [checkingPrice(checkout()), ordering(OTHER_CART)]], options), ["ok"]);
  assertEquals(await auditRuns(PRICE, [green, [ordering(OTHER_CART)]], options), ["unverified"]);
});

Deno.test("an element that another failure's screen lacks is unverified, not broken", async () => {
  const withoutCancel = checkout("submit").replace(button("cancel", "Cancel", 500), "");
  assertEquals(await auditRuns(pageOf(["cancel"]), [[ordering(checkout())], [ordering(withoutCancel)]]), [
    "unverified",
  ]);
});

Deno.test("--run chooses the run, and --junit says which of its failed finds failed a test", async () => {
  using record = await recordRuns([[ordering(checkout())], [ordering(UPDATED)]]);
  const junit = (body) => `<testsuite><testcase name="orders">${body}</testcase></testsuite>`;
  using code = tempFolder({
    "tests/page.py": pageOf(["pay"]),
    "passed.xml": junit(""),
    "failed.xml": junit(`<failure message="no such element: ${id("pay")}"/>`),
  });
  const audit = (...args) => runCli(["audit", "tests", "--json", ...args], { cwd: code.path });
  const statusWith = async (...args) => {
    const { code, stdout } = await audit("--record", record.path, ...args);
    return [code, ...JSON.parse(stdout).map(({ status }) => status)];
  };
  const [green, red] = readdirSync(join(record.path, "runs")).sort();
  assertEquals(await statusWith("--run", green), [0, "ok"]);
  assertEquals(await statusWith("--run", red, "--junit", "passed.xml", "failed.xml"), [1, "broken"]);
  assertEquals(await statusWith("--junit", "passed.xml"), [0, "unverified"]);
  assertMatch((await audit("--record", record.path, "--run", "1999")).stderr, /There is no run "1999"/);
  assertMatch((await audit("--junit", "failed.xml")).stderr, /also needs --record/);
});

Deno.test("a price that its own test failed on is a text change, which only --update-text patches", async () => {
  const runs = [[checkingPrice(checkout())], [checkingPrice(checkout().replace("Total: 12", "Total: 30"))]];
  assertEquals(await auditRuns(PRICE, runs), ["broken"]);
  assertMatch((await auditRuns(PRICE, runs, { updateText: true }))[0], /Total: 30/);
});

Deno.test("a reworded button on a failure's screen is broken, unless it passed in this run", async () => {
  const page = `CANCEL = (By.XPATH, '//*[@text="Cancel"]')`;
  const reworded = checkout("submit").replace('"Cancel"', '"Cancel order"');
  const cancelling = async (rig) => {
    simulateApp(rig, checkout());
    await inSession(rig, (session) => session.find("xpath", '//*[@text="Cancel"]'));
  };
  assertEquals(await auditRuns(page, [[ordering(checkout())], [ordering(reworded)]]), ["broken"]);
  assertEquals(await auditRuns(page, [[ordering(checkout())], [cancelling, ordering(reworded)]]), ["ok"]);
});

Deno.test("a locator that passed on the wrong element is broken, unless it goes by position", async () => {
  const newsletter = widget("CheckBox", { id: "news", text: "Newsletter", y: 600 });
  const updated = checkout("submit", "NEWSLETTER").replaceAll("CheckBox", "Switch").replace("NEWSLETTER", newsletter);
  async function outcomeFor(xpath) {
    const wrapping = (source) => async (rig) => {
      simulateApp(rig, source);
      await inSession(rig, async (session) => {
        const undo = rig.mock.on("POST ~/element", elementReference("aa"));
        await session.find("xpath", xpath);
        undo();
        await tap(session, "pay");
      });
    };
    return (await auditRuns(`GIFT = (By.XPATH, "${xpath}")`, [[wrapping(checkout())], [wrapping(updated)]]))[0];
  }
  assertMatch(await outcomeFor("//android.widget.CheckBox"), /id\/gift/);
  assertEquals(await outcomeFor("(//android.widget.CheckBox)[1]"), "fragile");
});

Deno.test("a row that has scrolled out of view is unverified", async () => {
  const opening = (...names) => async (rig) => {
    simulateApp(rig, catalogue(...names));
    await inSession(rig, (session) => session.click("xpath", '//*[@text="Lamp"]'));
  };
  const runs = [[opening("Tent", "Rope", "Lamp")], [opening("Sale", "Tent", "Rope")]];
  assertEquals(await auditRuns(`LAMP = (By.XPATH, '//*[@text="Lamp"]')`, runs), ["unverified"]);
});

Deno.test("a locator that failed where no screen could be captured is broken", async () => {
  const withoutSource = async (rig) => {
    simulateApp(rig, UPDATED);
    rig.mock.on("GET ~/source", webDriverError(500, "unknown error"));
    await inSession(rig, (session) => seek(session, "pay"));
  };
  assertEquals(await auditRuns(pageOf(["pay"]), [[withoutSource]]), ["broken"]);
});

Deno.test("a rename on a saved screen counts though the locator passed, but another price does not", async () => {
  using screens = tempFolder({ "checkout.xml": OTHER_CART });
  const runs = [[checkingPrice(checkout()), ordering(checkout())]];
  assertEquals(await auditRuns(`${pageOf(["pay"])}\n${PRICE}`, runs, { screens: screens.path }), [id("submit"), "ok"]);
});

Deno.test("a test that fails on a screen with the same button as its own gets no repair", async () => {
  const danger = android(
    label("heading", "Danger zone", 100),
    label("warning", "This erases all", 200),
    label("advice", "Make a backup first", 400),
    button("erase", "Back to shop", 300),
  );
  const statuses = await outcomes([ordering(checkout())], [ordering(checkout(), { [id("pay")]: danger })]);
  assertEquals(statuses, ["ok", "ok", "ok", "unverified"]);
});

Deno.test("a locator that failed on another screen than its --baseline is unverified", async () => {
  using baseline = tempFolder({ "receipt.xml": receipt() });
  const runs = [[ordering(checkout(), {})]];
  assertEquals(await auditRuns(pageOf(["done"]), runs, { baseline: baseline.path }), ["unverified"]);
});

Deno.test("a failure's screen does not replace a baseline that shows the screen in a quite different state", async () => {
  const names = ["coupon", "points", "voucher", "terms", "donate", "insure"];
  const withOffers = checkout("pay", ...names.map((name, i) => button(name, `Add ${name}`, 600 + i * 100)));
  const usingCoupon = async (rig) => {
    simulateApp(rig, withOffers, { [id("coupon")]: receipt() });
    await inSession(rig, (session) => tap(session, "coupon"));
  };
  const green = [ordering(checkout()), usingCoupon];
  assertEquals(await auditRuns(pageOf(["terms"]), [green, [usingCoupon, ordering(UPDATED)]]), ["ok"]);
});

Deno.test("a text that one test finds, and another checks to be absent, is ok", async () => {
  const paying = (total, find) => async (rig) => {
    simulateApp(rig, checkout().replace("Total: 12", total));
    await inSession(
      rig,
      async (session) => [await tap(session, "gift"), await session[find]("xpath", '//*[@text="Total: 12"]')],
    );
  };
  assertEquals(await auditRuns(PRICE, [[paying("Total: 12", "find"), paying("Total: 30", "findAll")]]), ["ok"]);
});

Deno.test("a price that passed is ok, but a time of day that passed is still fragile", async () => {
  async function statusOf(text) {
    const xpath = `//*[@text="${text}"]`;
    const test = async (rig) => {
      simulateApp(rig, checkout().replace("Total: 12", () => text));
      await inSession(rig, (session) => session.find("xpath", xpath));
    };
    return (await auditRuns(`TEXT = (By.XPATH, '${xpath}')`, [[test]]))[0];
  }
  assertEquals([await statusOf("Total: $39.98"), await statusOf("Due 12:30")], ["ok", "fragile"]);
});
