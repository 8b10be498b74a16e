// The promise that a patch never hides a bug: a locator that tested a text still fails when the app says something else.
// The patched locators are read with JSON.parse and run by the test driver, so the product does not judge itself.
import * as fc from "fast-check";
import { selectXPath } from "../driver/locators/xpath.ts";
import { lookUp } from "../driver/platforms/ios_find.ts";
import { printXml, selfAndDescendants, withAttribute } from "../driver/tree.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { runs } from "../support/fuzz.ts";
import { planFor } from "./patch_support.ts";

const node = (tag, attrs, children = []) => ({ tag, attrs, children });

const ANDROID = {
  /** The test driver cannot run a UiSelector. */
  strategies: ["xpath", "id", "accessibility id"],
  element({ id, text = "", isControl = false, isList = false, top, height }, children = []) {
    const type = isList ? "ListView" : children.length > 0 ? "LinearLayout" : isControl ? "Button" : "TextView";
    const tag = `android.widget.${type}`;
    const bounds = `[0,${top}][400,${top + height}]`;
    const flags = { clickable: isControl, enabled: true, displayed: true };
    const attrs = { "class": tag, "package": "shop", text, "resource-id": id && `shop:id/${id}`, ...flags, bounds };
    return node(tag, attrs, children);
  },
  screen: (content) => node("hierarchy", { rotation: 0 }, [content]),
  locators: (text, id, tag) => [
    ["xpath", `//*[@text="${text}"]`],
    ["xpath", `//${tag}[@resource-id="shop:id/${id}" and @text="${text}"]`],
    ["xpath", `//*[@resource-id="shop:id/${id}"][contains(@text, "${text}")]`],
    ["xpath", `(//${tag}[normalize-space(@text)="${text}"])[1]`],
    ["xpath", `/hierarchy/*/*/*/${tag}[@text="${text}"]`],
    ["xpath", `//*[@resource-id="shop:id/${id}" and @text="${text}"]/parent::*`],
    ["xpath", `//*[@resource-id="shop:id/${id}" and @text="${text}"]/following-sibling::*[1]`],
    ["xpath", `//*[*[@resource-id="shop:id/${id}" and @text="${text}"]]`],
  ],
  find(root, using, value) {
    if (using === "xpath") return selectXPath(root, value);
    const nodes = selfAndDescendants(root);
    if (using === "id") return withAttribute(nodes, "resource-id", value.includes(":id/") ? value : `shop:id/${value}`);
    return withAttribute(nodes, "content-desc", value);
  },
};

const IOS = {
  strategies: ["xpath", "accessibility id", "-ios predicate string", "-ios class chain"],
  element({ id, text, isControl = false, isList = false, top, height }, children = []) {
    const type = isList ? "Table" : children.length > 0 ? "Other" : isControl ? "Button" : "StaticText";
    const tag = `XCUIElementType${type}`;
    const place = { x: 0, y: top, width: 400, height };
    return node(tag, { type: tag, name: id ?? text, label: text, enabled: true, visible: true, ...place }, children);
  },
  screen(content) {
    const tag = "XCUIElementTypeApplication";
    return node(tag, { ...content.attrs, type: tag, name: "Shop" }, [content]);
  },
  locators: (text, id, tag) => [
    ["xpath", `//${tag}[@label="${text}"]`],
    ["xpath", `(//*[@name="${id}" and @label="${text}"])[1]`],
    ["-ios predicate string", `label == "${text}"`],
    ["-ios predicate string", `name == "${id}" AND label BEGINSWITH "${text}"`],
    ["-ios class chain", `**/${tag}[\`name == "${id}" AND label == "${text}"\`][1]`],
  ],
  find: (root, using, value) => lookUp({ using, value, root }),
};

/** A screen with a title, a panel that holds the element under test, and two buttons that never change. */
function buildScreen(platform, { isControl, isInList }, text, id) {
  const at = (line, lines = 1) => ({ top: line * 50, height: lines * 50 });
  const { element } = platform;
  const subject = element({ id, text, isControl, ...at(1) });
  const details = element({ id: "details_button", text: "Details", isControl: true, ...at(2) });
  const panel = element({ id: "order_panel", ...at(1, 2) }, [subject, details]);
  const root = platform.screen(element(at(0, 16), [
    element({ id: "screen_title", text: "Your order", ...at(0) }),
    element({ id: "order_list", isList: isInList, ...at(1, 2) }, [panel]),
    element({ id: "help_button", text: "Help", isControl: true, ...at(3) }),
    element({ id: "done_button", text: "Done", isControl: true, ...at(4) }),
  ]));
  return { root, tag: subject.tag, source: printXml(platform === IOS ? node("AppiumAUT", {}, [root]) : root) };
}

const price = fc.integer({ min: 100, max: 9999 }).map((cents) => (cents / 100).toFixed(2));
const WORDS = [
  ["Payment successful", "Payment failed"],
  ["Delete contact", "Delete contract"],
  ["Shipping address", "Shopping address"],
  ["Add to cart", "Sold out"],
  ["Order is confirmed", "Order is not confirmed"],
];

/** Pairs of an old text and a new text. The new text never holds the old one, so `contains` fails too. */
const textChange = fc.oneof(
  { arbitrary: fc.constantFrom(...WORDS), weight: 3 },
  price.map((amount) => [`Total: $${amount}`, `Total: $${amount.slice(0, -1)}${(Number(amount.at(-1)) + 1) % 10}`]),
  price.map((amount) => [`Total: $${amount}`, `Total: -$${amount}`]),
  price.map((amount) => [`Total: $${amount}`, `Total: €${amount}`]),
  price.map((amount) => [`$${amount}`, "$NaN"]),
);

const CASES = await fc.sample(
  fc.record({
    platform: fc.constantFrom(ANDROID, IOS),
    isControl: fc.boolean(),
    isInList: fc.boolean(),
    isRenamed: fc.boolean(),
    texts: textChange,
  }),
  runs(24),
);

/** Audits the locators and applies the patch. Returns each locator as [using, value], and whether it was changed. */
async function patch({ strategies }, locators, screens, options) {
  // The entries get keys, because the audit would take the items of a list for fallbacks of each other.
  const entries = Object.fromEntries(locators.map(([by, value], i) => [`entry${i}`, { by, value }]));
  // The patch uses only the strategies that a data file already names.
  const file = JSON.stringify({ strategies, entries }, null, 1);
  const { patched } = await planFor({ ...screens, "locators.json": file }, options);
  return Object.values(JSON.parse(patched["locators.json"] ?? file).entries).map(({ by, value }, i) => ({
    locator: [by, value],
    isChanged: value !== locators[i][1],
  }));
}

/**
 * Runs the cases. `screensFor` chooses the screens that the audit sees, of `old` and of the two updates: `renamed` has
 * the old text, and `changed` has the new text. Returns the number of locators that the patch changed.
 */
async function checkEachCase(screensFor, options, check) {
  let changedCount = 0;
  for (const { platform, isRenamed, texts: [from, to], ...layout } of CASES) {
    const newId = isRenamed ? "order_summary" : "order_status";
    const screens = {
      old: buildScreen(platform, layout, from, "order_status"),
      renamed: buildScreen(platform, layout, from, newId),
      changed: buildScreen(platform, layout, to, newId),
    };
    const locators = platform.locators(from, "order_status", screens.old.tag);
    for (const locator of locators) assertEquals(platform.find(screens.old.root, ...locator).length, 1, locator[1]);
    const results = await patch(platform, locators, screensFor(screens), options);
    for (const [i, { locator, isChanged }] of results.entries()) {
      const finds = (name) => platform.find(screens[name].root, ...locator).length > 0;
      assert(check(finds, isChanged), `${locators[i][1]} became ${locator[1]}, and the app now says "${to}"`);
      changedCount += Number(isChanged);
    }
  }
  return changedCount;
}

const withBaseline = (name) => (screens) => ({ "old/a.xml": screens.old.source, "new/a.xml": screens[name].source });
const failsOnNewText = (finds) => !finds("changed");

for (const isStrict of [false, true]) {
  const patchName = isStrict ? "the --strict patch" : "the patch";

  Deno.test(`after ${patchName} of a screen whose text has changed, a test of the old text still fails`, async () => {
    await checkEachCase(withBaseline("changed"), { isStrict }, failsOnNewText);
  });

  Deno.test(`after ${patchName} of a renamed id, a test passes, and fails when the text changes later`, async () => {
    const check = (finds, isChanged) => !finds("changed") && (finds("renamed") || !isChanged);
    const changedCount = await checkEachCase(withBaseline("renamed"), { isStrict }, check);
    assert(changedCount >= CASES.length, `only ${changedCount} locators were patched`);
  });
}

Deno.test("after the --strict patch of a working suite, a test fails when the text changes later", async () => {
  const changedCount = await checkEachCase(
    ({ old }) => ({ "new/a.xml": old.source }),
    { isStrict: true },
    failsOnNewText,
  );
  assert(changedCount >= CASES.length / 4, `only ${changedCount} locators were patched`);
});

Deno.test("after --update-text, a changed locator passes on the new text, and fails on the old text", async () => {
  const check = (finds, isChanged) => !isChanged || (finds("changed") && !finds("renamed"));
  const changedCount = await checkEachCase(withBaseline("changed"), { updateText: true }, check);
  assert(changedCount >= CASES.length, `only ${changedCount} locators were patched`);
});
