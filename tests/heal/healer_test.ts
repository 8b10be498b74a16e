import { join } from "node:path";
import { auditSuite } from "../../lib/audit/audit.ts";
import { filesIn, textFilesIn } from "../recorder/on_disk.ts";
import { button, checkout, id, label, receipt, seek, tap } from "../recorder/screens.ts";
import { assert, assertEquals, assertNotMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, productList, widget } from "../support/screens.ts";
import { startRuns } from "./rig.ts";

const RENAMED = checkout("submit");
const intro = (name) => android(label("title", "Welcome", 100), button(name, "Start", 300));
const spinner = widget("ProgressBar", { y: 900 });
const rename = (source, from, to) => source.replaceAll(`:id/${from}"`, `:id/${to}"`);
const isThere = async (session, name) => (await session.findAll("id", id(name))).length > 0;

/** Returns a test that starts on the first screen. Each tap leads to the next screen. */
const on = (screens, body) => (session, device) => {
  device.show(...screens);
  return body(session, device);
};
const seekPay = (session) => seek(session, "pay");
async function pay(session) {
  await tap(session, "pay");
  await seek(session, "done");
}

/** Records `body` passing on the screens `before`, and resolves to its outcome under --heal on the screens `after`. */
async function healAfterUpdate(before, after, body) {
  using runs = startRuns();
  assertEquals(await runs.record(on(before, body)), ["passed"]);
  return (await runs.heal(on(after, body)))[0];
}

/** Resolves to the number of reads of the source that `body` causes under --heal, once `first` has passed. */
async function countReads(first, body) {
  using runs = startRuns();
  assertEquals(await runs.record(first), ["passed"]);
  const counts = [];
  await runs.heal((session, device) => {
    const measure = async (work) => {
      const before = device.reads();
      await work();
      counts.push(device.reads() - before);
    };
    return body(session, device, measure);
  });
  return counts;
}

Deno.test("a test goes on past a renamed id on each of its screens, but only with --heal", async () => {
  using runs = startRuns();
  await runs.record(on([checkout(), receipt()], pay));
  const updated = on([RENAMED, rename(receipt(), "done", "home")], pay);
  assertEquals(await runs.record(updated), ["failed"]);
  assertEquals(await runs.heal(updated), ["passed"]);
  const { heals, failures, tests } = await runs.report();
  assertEquals(heals.map(({ locator, repair, verified }) => [locator.value, repair.value, verified]), [
    [id("pay"), id("submit"), true],
    [id("done"), id("home"), true],
  ]);
  assertEquals(failures.map(({ grade, repair }) => [grade, repair.value]), [
    ["likely", id("submit")],
    ["likely", id("home")],
  ]);
  assertEquals(tests.map(({ outcome }) => outcome), ["passed"]);
});

const NOT_HEALED = {
  "says something else": RENAMED.replace("Place order", "Place order for $99"),
  "is disabled": RENAMED.replace('text="Place order"', 'text="Place order" enabled="false"'),
  "has been replaced by another": checkout("subscribe").replace("Place order", "Subscribe"),
  "is on another screen": android(label("title", "Session expired", 100), button("submit", "Place order", 400)),
  "is on a screen that is still loading": checkout("submit", spinner),
};
for (const [what, screen] of Object.entries(NOT_HEALED)) {
  Deno.test(`a button that ${what} is not healed`, async () => {
    assertEquals(await healAfterUpdate([checkout()], [screen], seekPay), "failed");
  });
}

Deno.test("a spinner that the passing test also had does not stop a heal", async () => {
  assertEquals(await healAfterUpdate([checkout("pay", spinner)], [checkout("submit", spinner)], seekPay), "passed");
});

Deno.test("a find is not healed at a step at which no passing test made it", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], seekPay));
  const outcomes = await runs.heal(on([RENAMED], seekPay), on([RENAMED], (s) => tap(s, "gift").then(() => seekPay(s))));
  assertEquals(outcomes, ["passed", "failed"]);
});

Deno.test("a find that worked only in a failed test is not healed", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], (session) => seekPay(session).then(() => false)));
  assertEquals(await runs.heal(on([RENAMED], seekPay)), ["failed"]);
});

Deno.test("a baseline of format 1 heals nothing until a test has passed on it again", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], seekPay));
  for (const name of filesIn(runs.path).filter((each) => /^memory.*\.json$/.test(each))) {
    const path = join(runs.path, name);
    Deno.writeTextFileSync(path, JSON.stringify({ ...JSON.parse(Deno.readTextFileSync(path)), format: 1 }));
  }
  assertEquals(await runs.heal(on([RENAMED], seekPay)), ["failed"]);
  await runs.record(on([checkout()], seekPay));
  assertEquals(await runs.heal(on([RENAMED], seekPay)), ["passed"]);
});

Deno.test("a screen that changes between the two reads is not healed", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], seekPay));
  const changingTo = (next) =>
    on([RENAMED], (session, device) => {
      device.afterReads = [next];
      return seekPay(session);
    });
  const outcomes = await runs.heal(
    changingTo(checkout()),
    changingTo(checkout("submit", label("note", "Checking stock", 700))),
    changingTo(RENAMED.replace("Total: 12", "Total: 13")),
  );
  assertEquals(outcomes, ["failed", "failed", "passed"]);
});

Deno.test("the previous page of a form is not taken for the next one, which is slow to come", async () => {
  const page = (buttonId, note) =>
    android(label("title", "Delivery", 100), button(buttonId, "Continue", 400), button("cancel", "Cancel", 500), note);
  const first = page("to_city", label("street", "Street", 900));
  const second = page("finish", label("city", "City", 900));
  const fillIn = (session) => tap(session, "to_city").then(() => seek(session, "finish"));
  assertEquals(await healAfterUpdate([first, second], [first, first], fillIn), "failed");
  assertEquals(await healAfterUpdate([first, second], [first, rename(second, "finish", "end")], fillIn), "passed");
});

Deno.test("an element that came late in the passing test is given that time, at no cost", async () => {
  const poll = async (session, { clock }, times) => {
    for (let i = 0; i < times; i++, clock.advance(500)) assert(!await isThere(session, "pay"));
  };
  const waitForPay = on([receipt()], async (session, device) => {
    await poll(session, device, 6);
    device.show(checkout());
    await seekPay(session);
  });
  const counts = await countReads(waitForPay, async (session, device, measure) => {
    device.show(RENAMED);
    await measure(() => poll(session, device, 8));
    await measure(() => seekPay(session));
  });
  assertEquals(counts, [0, 2]);
});

Deno.test("a heal costs two reads, another on the same screen one, and a repeat none", async () => {
  const seekBoth = (session) => seekPay(session).then(() => seek(session, "gift"));
  const counts = await countReads(on([checkout()], seekBoth), async (session, device, measure) => {
    device.show(rename(RENAMED, "gift", "wrap"));
    for (const name of ["pay", "gift", "pay", "gift"]) await measure(() => seek(session, name));
    // The repair now finds another element, so the screen must be looked at again.
    device.generation++;
    await measure(() => seekPay(session));
  });
  assertEquals(counts, [2, 1, 0, 0, 1]);
});

Deno.test("a repeat after a tap is not healed from memory", async () => {
  const body = (session) => tap(session, "pay").then(() => seekPay(session));
  const changed = RENAMED.replace("Place order", "Pay again");
  assertEquals(await healAfterUpdate([checkout()], [RENAMED, changed], body), "failed");
});

Deno.test("forty polls in ten seconds cost four reads if they cannot be healed, and can still be healed later", async () => {
  const counts = await countReads(on([checkout()], seekPay), async (session, device, measure) => {
    device.show(receipt());
    await measure(async () => {
      for (let i = 0; i < 40; i++, device.clock.advance(250)) await isThere(session, "pay");
    });
    device.show(RENAMED);
    device.clock.advance(5000);
    await measure(() => seekPay(session));
  });
  assertEquals(counts, [4, 2]);
});

Deno.test("a find that has never had a match, or that names a snackbar, costs no read", async () => {
  const seekUndo = on([checkout("snackbar_action")], (session) => seek(session, "snackbar_action"));
  const counts = await countReads(seekUndo, async (session, device, measure) => {
    device.show(RENAMED);
    for (const name of ["popup", "snackbar_action"]) await measure(() => isThere(session, name));
  });
  assertEquals(counts, [0, 0]);
});

Deno.test("no find is held for a read while the test is using a snackbar", async () => {
  const counts = await countReads(on([checkout()], seekPay), async (session, device, measure) => {
    device.show(checkout("submit", label("snackbar_text", "Saved", 900)));
    await seek(session, "snackbar_text");
    await measure(() => isThere(session, "pay"));
  });
  assertEquals(counts, [0]);
});

Deno.test("of the screens on which a find has worked at one step, the present one is compared", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], seekPay));
  runs.clock.advance(8 * 24 * 3_600_000);
  await runs.record(on([intro("pay")], seekPay));
  assertEquals(await runs.heal(on([RENAMED], seekPay), on([intro("begin")], seekPay)), ["passed", "passed"]);
});

Deno.test("a repair for which the driver does not find exactly one element is not used", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], seekPay));
  const finding = (...handles) =>
    on([RENAMED], (session, { mock }) => {
      mock.on("POST ~/elements", handles.map(elementReference));
      return seekPay(session);
    });
  assertEquals(await runs.heal(finding(), finding("a", "b"), finding("a")), ["failed", "failed", "passed"]);
});

Deno.test("a heal sends the driver nothing but reads and one find", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], seekPay));
  await runs.heal(on([RENAMED], async (session, { mock }) => {
    await seekPay(session);
    const posts = mock.requests.filter(({ method }) => method === "POST").slice(1);
    assertEquals(posts.map(({ body }) => body.value), [id("pay"), id("submit")]);
  }));
});

Deno.test("a list is healed only if it has the rows that it had", async () => {
  const cart = (...names) => android(label("title", "Your cart", 2000), productList(names), button("pay", "Pay", 2200));
  const renamed = (...names) => rename(cart(...names), "name", "product_name");
  const hasOneRow = async (session) => (await session.findAll("id", id("name"))).length === 1;
  assertEquals(await healAfterUpdate([cart("Tent")], [renamed("Tent")], hasOneRow), "passed");
  assertEquals(await healAfterUpdate([cart("Tent")], [renamed("Tent", "Rope")], hasOneRow), "failed");

  const hasTwoRows = async (session) => (await session.findAll("id", id("name"))).length === 2;
  const outcomes = [];
  for (const names of [["Tent", "Rope"], ["Rope", "Tent"], ["Tent", "Axe"], ["Tent", "Rope", "Axe"], ["Tent"]]) {
    outcomes.push(await healAfterUpdate([cart("Tent", "Rope")], [renamed(...names)], hasTwoRows));
  }
  assertEquals(outcomes, ["passed", "failed", "failed", "failed", "failed"]);

  const seekFirst = (session) => session.find("xpath", `(//*[@resource-id="${id("name")}"])[1]`);
  assertEquals(await healAfterUpdate([cart("Tent", "Rope")], [renamed("Tent", "Rope")], seekFirst), "passed");
  assertEquals(await healAfterUpdate([cart("Tent", "Rope")], [renamed("Rope", "Tent")], seekFirst), "failed");
});

Deno.test("a count of an id or a type outside a list is not healed if the screen has another such element", async () => {
  const screen = (...more) => checkout("pay", ...more);
  const warning = (name, text, y) => label(name, text, y);
  const countsOne = (using, value) => async (session) => (await session.findAll(using, value)).length === 1;
  const before = [screen(warning("warning", "Low stock", 700))];
  const twoWarnings = [screen(warning("notice", "Low stock", 700), warning("notice", "Card expired", 800))];
  assertEquals(await healAfterUpdate(before, twoWarnings, countsOne("id", id("warning"))), "failed");

  const switches = checkout().replaceAll("widget.CheckBox", "widget.Switch");
  const twoSwitches = switches.replace("<android.widget.Button", `${widget("Switch", { text: "Insure", y: 700 })}$&`);
  const countsBoxes = countsOne("class name", "android.widget.CheckBox");
  assertEquals(await healAfterUpdate([checkout()], [switches], countsBoxes), "passed");
  assertEquals(await healAfterUpdate([checkout()], [twoSwitches], countsBoxes), "failed");
});

Deno.test("a find under an element is healed, also under a healed one, but not with an element outside it", async () => {
  const form = (formId, ...inside) =>
    widget("LinearLayout", { id: formId, y: 700 }, label("ask", "Coupon", 700), inside);
  const apply = (name) => button(name, "Apply", 700);
  const before = [checkout("pay", form("form", apply("apply")))];
  const body = async (session) =>
    await session.post(`/element/${await seek(session, "form")}/element`, { using: "id", value: id("apply") });
  assertEquals(await healAfterUpdate(before, [checkout("pay", form("form", apply("use")))], body), "passed");
  assertEquals(await healAfterUpdate(before, [checkout("pay", form("box", apply("use")))], body), "passed");
  assertEquals(await healAfterUpdate(before, [checkout("pay", form("form"), apply("use"))], body), "failed");
});

const withOffer = (name, payId = "pay") => checkout(payId, label(name, "Free shipping", 700));
const closeOffer = async (session) => {
  await seek(session, "offer");
  await tap(session, "cancel");
  return !await isThere(session, "offer");
};

Deno.test("a renamed element that should go is healed, and its test fails if it stays", async () => {
  const before = [withOffer("offer"), checkout()];
  assertEquals(await healAfterUpdate(before, [withOffer("promo"), checkout()], closeOffer), "passed");
  assertEquals(await healAfterUpdate(before, [withOffer("promo")], closeOffer), "failed");
});

Deno.test("a wait for a renamed element to go fails if it stays, though the passing test's wait never failed to find it", async () => {
  using runs = startRuns();
  const closeAndWait = (screens, afterFind) =>
    on(screens, async (session, device) => {
      await tap(session, "offer");
      const isFound = await isThere(session, "offer");
      if (afterFind) device.show(afterFind);
      return !isFound || afterFind !== undefined;
    });
  assertEquals(await runs.record(closeAndWait([withOffer("offer")], checkout())), ["passed"]);
  const outcomes = await runs.heal(closeAndWait([withOffer("promo"), checkout()]), closeAndWait([withOffer("promo")]));
  assertEquals(outcomes, ["passed", "failed"]);
});

Deno.test("a repair that one test has proven is used in another test's check for absence", async () => {
  using runs = startRuns();
  const hasNoOffer = (session) => tap(session, "gift").then(async () => !await isThere(session, "offer"));
  await runs.record(on([withOffer("offer"), checkout()], closeOffer), on([checkout()], hasNoOffer));
  const outcomes = await runs.heal(
    on([withOffer("promo"), checkout()], closeOffer),
    on([checkout(), withOffer("promo")], hasNoOffer),
  );
  assertEquals(outcomes, ["passed", "failed"]);
  assertEquals((await runs.report()).heals.map(({ verified }) => verified), [false]);
});

Deno.test("a check for absence is not failed by an element that the repair would always have found there", async () => {
  const thanks = android(
    label("title", "Thank you", 100),
    label("promo", "Come again", 200),
    button("done", "OK", 300),
  );
  const body = async (session) => await closeOffer(session) && await seek(session, "done");
  assertEquals(await healAfterUpdate([withOffer("offer"), thanks], [withOffer("promo"), thanks], body), "passed");
});

Deno.test("a healed test's check for absence sees a renamed element that no test has looked for yet", async () => {
  using runs = startRuns();
  const hasNoOffer = (session) => tap(session, "pay").then(async () => !await isThere(session, "offer"));
  await runs.record(on([checkout()], hasNoOffer), on([withOffer("offer")], (session) => seek(session, "offer")));
  const outcomes = await runs.heal(on([RENAMED], hasNoOffer), on([RENAMED, withOffer("promo", "submit")], hasNoOffer));
  assertEquals(outcomes, ["passed", "failed"]);
});

const withStar = (name) => checkout("pay", widget("ImageButton", { id: name, desc: "Favourite", y: 700 }));
const isStarOff = (session) => isThere(session, "star_off");
/** Each test taps a button that gets renamed, and then checks that a toggled icon has lost its first id. */
const TOGGLES = {
  "its locator has just worked": [
    [withStar("star_off"), withOffer("offer"), withStar("star_on")],
    async (session) => await tap(session, "star_off").then(() => tap(session, "offer")).then(() => isStarOff(session)),
  ],
  "no baseline shows what a passing test saw there": [[withStar("star_on")], isStarOff],
  "a passing test saw the same icon there": [
    [withStar("star_on")],
    (session) => seek(session, "total").then(() => isStarOff(session)),
  ],
};
for (const [when, [screens, isOff]] of Object.entries(TOGGLES)) {
  Deno.test(`an icon whose id changes with its state is not taken for a renamed one when ${when}`, async () => {
    using runs = startRuns();
    const body = (session) => tap(session, "start").then(async () => !await isOff(session));
    const outcomes = await runs.record(on([intro("start"), ...screens], body), on([withStar("star_off")], isStarOff));
    assertEquals(outcomes, ["passed", "passed"]);
    assertEquals(await runs.heal(on([intro("begin"), ...screens], body)), ["passed"]);
  });
}

Deno.test("a baseline of the changed app does not make a renamed element that stays look usual", async () => {
  using runs = startRuns();
  await runs.record(on([withOffer("offer"), checkout()], closeOffer));
  await runs.record(
    on([receipt().replace("done", "cancel"), withOffer("promo")], (s) => tap(s, "cancel").then(() => seek(s, "promo"))),
  );
  assertEquals(await runs.heal(on([withOffer("promo")], closeOffer)), ["failed"]);
});

Deno.test("a repair by position is not used in a check for absence, where it may find another element", async () => {
  const icon = (y) => widget("ImageButton", { y });
  const frame = (...children) => widget("FrameLayout", { bounds: "[0,700][1080,1000]" }, ...children);
  const bar = (...children) => widget("LinearLayout", { bounds: "[0,700][1080,1000]" }, ...children);
  const locator = "//android.widget.LinearLayout/android.widget.ImageButton[2]";
  const body = async (session) => {
    await session.click("xpath", locator);
    return (await session.findAll("xpath", locator)).length === 0;
  };
  const next = android(label("title", "Share", 100), frame(icon(700), icon(800)));
  const screens = (wrap) => [android(label("title", "Photo", 100), wrap(icon(700), icon(800))), next];
  assertEquals(await healAfterUpdate(screens(bar), screens(frame), body), "passed");
});

Deno.test("a check for absence in a test that has not been healed costs no read", async () => {
  const first = on([withOffer("offer"), checkout()], closeOffer);
  const counts = await countReads(first, async (session, device, measure) => {
    device.show(withOffer("promo"));
    await tap(session, "cancel");
    await measure(async () => assert(!await isThere(session, "offer")));
  });
  assertEquals(counts, [0]);
});

Deno.test("a healed test adds no baseline, however many commands follow the heal", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], seekPay));
  const listBaselines = () => filesIn(runs.path).filter((name) => name.startsWith("memory"));
  const before = listBaselines();
  const outcomes = await runs.heal(on([RENAMED, receipt()], async (session) => {
    await pay(session);
    for (let i = 0; i < 250; i++) {
      await session.click("xpath", `//*[@text="Thank you"][${i} >= 0]`);
      for (let read = 0; read < 6; read++) await session.get("/element/any/text");
    }
    await seek(session, "title");
  }));
  assertEquals([outcomes, listBaselines()], [["passed"], before]);
});

Deno.test("what a test types into a healed password field is masked everywhere", async () => {
  using runs = startRuns();
  const form = (name, ...more) =>
    checkout("pay", widget("EditText", { id: name, hint: "Your word", password: true, y: 700 }), ...more);
  const signIn = (session) => session.type("id", id("entry"), "hunter2-xyz").then(() => tap(session, "pay"));
  await runs.record(on([form("entry")], signIn));
  const echo = form("input", label("echo", "You typed hunter2-xyz", 800));
  await runs.heal(on([form("input"), echo], (session) => signIn(session).then(() => false)));
  assert(textFilesIn(runs.path).join().includes("You typed"));
  assertNotMatch(textFilesIn(runs.path).join(), /hunter2/);
});

const ERROR_SCREEN = android(label("title", "Something went wrong", 100), button("retry", "Try again", 300));
const checksTitle = async (session) => await session.get(`/element/${await seek(session, "title")}/text`) === "Thanks";
const AFTER_THE_TAP = [
  ["an error screen follows", ERROR_SCREEN, (session) => seek(session, "done"), false],
  ["an error screen follows, whose title the test reads", ERROR_SCREEN, checksTitle, false],
  ["the tap does nothing", RENAMED, (session) => seek(session, "done"), false],
  ["the test fails with no look at the next screen", receipt(), () => false, false],
  ["the right screen follows, and an assertion fails there", receipt(), checksTitle, true],
  [
    "the right screen follows, and lacks a button",
    android(label("title", "Thank you", 100)),
    (s) => seek(s, "done"),
    true,
  ],
];

async function isPatched({ path }) {
  using suite = tempFolder({ "test_pay.py": `driver.find_element("id", "${id("pay")}").click()\n` });
  const audit = await auditSuite([suite.path], { records: [path] });
  assertEquals(audit.judgements.map(({ status }) => status), ["broken"]);
  const { replacements, left } = await audit.plan();
  assertEquals([...left.values()], replacements.size > 0 ? [] : [{ code: "went_astray" }]);
  return replacements.size > 0;
}

for (const [what, next, check, isInPatch] of AFTER_THE_TAP) {
  Deno.test(`the repair of a healed tap is ${isInPatch ? "in" : "left out of"} the patch when ${what}`, async () => {
    using runs = startRuns();
    await runs.record(on([checkout(), receipt()], (session) => pay(session).then(() => seek(session, "title"))));
    const outcomes = await runs.heal(on([RENAMED, next], (session) => tap(session, "pay").then(() => check(session))));
    assertEquals([outcomes, await isPatched(runs)], [["failed"], isInPatch]);
    assertEquals((await runs.report()).heals.map(({ verified }) => verified), [false]);
  });
}

Deno.test("the repair of a healed tap is left out of the patch when the tap should have added to its screen", async () => {
  using runs = startRuns();
  const body = (session) => tap(session, "pay").then(() => seek(session, "offer"));
  await runs.record(on([checkout(), withOffer("offer")], body));
  assertEquals([await runs.heal(on([RENAMED], body)), await isPatched(runs)], [["failed"], false]);
});

Deno.test("the repair of a healed tap is left out of the patch when the driver refuses the tap", async () => {
  using runs = startRuns();
  await runs.record(on([checkout(), receipt()], pay));
  await runs.heal(on([RENAMED], (session, { mock }) => {
    mock.on("POST ~/element/*/click", webDriverError(400, "element not interactable"));
    return pay(session);
  }));
  assertEquals(await isPatched(runs), false);
});

Deno.test("the audit names a screen once, however many tests failed or were healed on it", async () => {
  using runs = startRuns();
  await runs.record(on([checkout()], seekPay));
  await runs.heal(on([RENAMED], seekPay), on([RENAMED], seekPay), on([RENAMED], seekPay));
  using suite = tempFolder({ "test_pay.py": `driver.find_element("id", "${id("pay")}").click()\n` });
  const { judgements: [{ screens }], screenCount } = await auditSuite([suite.path], { records: [runs.path] });
  assertEquals([screens.length, screenCount], [1, 2]);
});
