import * as fc from "fast-check";
import { XmlDocument } from "libxml2-wasm";
import { assert, assertEquals } from "../support/assert.ts";
import { runs } from "../support/fuzz.ts";
import { checkLocator } from "../../lib/locator/check.ts";
import { suggest } from "../../lib/locator/suggest/suggest.ts";
import { parseTarget, printLocator } from "../../lib/locator/syntax/target.ts";
import { findTarget } from "../../lib/locator/target.ts";
import { platformOfSession } from "../../lib/platform/mod.ts";
import { android, control, ios, viewOf, widget, windows, xcui, xml } from "../support/screens.ts";

const RUNS = runs(60);

const PIECES = [
  '"',
  "'",
  "\\",
  "\n",
  "`",
  "$",
  "]",
  ")",
  ";",
  " ",
  "😀",
  "é",
  "=",
  "Save",
  "save",
  "Tent",
  "9:41",
  "\u00a0",
  "?",
];
const value = fc.oneof(
  fc.constant(undefined),
  fc.constantFrom(
    "Add",
    "add_button",
    "row",
    "Cart (3)",
    "Cart",
    "2\ncart",
    "Bike Light",
    "Bike Light, Red",
    "Bike: 2",
  ),
  fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((parts) => parts.join("")),
);
const { node } = fc.letrec((tie) => ({
  node: fc.record({
    type: fc.nat(3),
    id: value,
    label: value,
    hidden: fc.nat(9).map((n) => n === 0),
    children: fc.oneof(
      { maxDepth: 4 },
      fc.constant([]),
      fc.array(tie("node"), { maxLength: 4 }),
      fc.array(tie("node"), { maxLength: 3 }),
    ),
  }),
}));

const androidNode = ({ type, id, label, hidden }, inner) =>
  widget(["Button", "LinearLayout", "TextView", "ListView"][type], {
    ...type === 0 ? { desc: id } : type === 1 ? { "resource-id": id } : { id },
    text: label,
    clickable: type < 2,
    displayed: !hidden,
  }, inner);
const windowsNode = ({ type, id = "", label = "" }, inner) =>
  control(["Button", "Pane", "Text", "List"][type], { AutomationId: id, Name: label }, inner);

const DIALECTS = {
  UiAutomator2: [android, androidNode],
  Espresso: [android, androidNode],
  XCUITest: [
    ios,
    ({ type, id, label, hidden }, inner) =>
      xcui(["Button", "Cell", "StaticText", "Table"][type], { name: id ?? label, label, visible: !hidden }, inner),
  ],
  Mac2: [
    (nodes) => xml("XCUIElementTypeApplication", { elementType: 2 }, nodes),
    ({ type, id, label }, inner) =>
      xml(
        `XCUIElementType${["Button", "Group", "StaticText", "Table"][type]}`,
        { identifier: id, title: label },
        inner,
      ),
  ],
  Windows: [windows, windowsNode],
  NovaWindows: [windows, windowsNode],
  Chromium: [
    (nodes) => xml("html", {}, xml("body", {}, nodes)),
    ({ type, id, label = "" }, inner) =>
      xml(["span", "div", "section", "ul"][type], { [type % 2 ? "id" : "data-testid"]: id }, label, inner),
  ],
  Unknown: [
    (nodes) => xml("app", {}, nodes),
    ({ type, id, label }, inner) => xml(["Button", "div", "text", "or"][type], { id, label }, inner),
  ],
};

/** Returns the node numbers of the elements that libxml2 selects. */
function libxml2Finds(source, query) {
  let count = 0;
  const numbered = source.replace(/<\?xml.*?>/, "").replace(/<([\w.]+)/g, (_, tag) => `<${tag} place="${count++}"`);
  using document = XmlDocument.fromString(numbered.replace(/<\/?AppiumAUT[^>]*>/g, ""));
  return document.find(query).map((found) => Number(found.attr("place").value));
}

for (const [driver, [wrap, write]] of Object.entries(DIALECTS)) {
  Deno.test(`${driver}: every suggestion survives print and parse, and selects exactly its element`, async () => {
    const render = (each) => write(each, each.children.map(render));
    await fc.assert(
      fc.asyncProperty(fc.array(node, { minLength: 1, maxLength: 4 }), async (nodes) => {
        const source = wrap(nodes.map(render));
        const view = viewOf(source, { platform: platformOfSession({ automationName: driver }) });
        for (const element of view.screen.elements.slice(driver === "Mac2" ? 1 : 0)) {
          const suggestions = suggest(element, view.screen);
          assert(suggestions.length > 0, `No locator for node ${element.node}`);
          for (const { using, value } of suggestions) {
            const text = printLocator({ using, value });
            assertEquals(parseTarget(text).locator, { using, value });
            const { matches, causes } = await checkLocator(text, view);
            assertEquals(
              matches.map(({ node }) => node),
              [element.node],
              `${text} for node ${element.node}: ${JSON.stringify(causes)}\n${source}`,
            );
            if (using === "xpath" && driver !== "Mac2") assertEquals(libxml2Finds(source, value), [element.node], text);
          }
        }
      }),
      RUNS,
    );
  });
}

Deno.test("any string that is given as a target gets a verdict, and never causes a crash", async () => {
  const view = viewOf(android(widget("Button", { id: "ok", text: "OK" })));
  const starts = fc.constantFrom(
    "",
    "~",
    "id=",
    "xpath=",
    "text=",
    "css=",
    "uiautomator=",
    "e",
    '"',
    "//",
    "a+b=",
    "__proto__=",
    "class name=",
  );
  const rest = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(fc.constantFrom(...PIECES, "…", "OK", "\ud83d")).map((parts) => parts.join("")),
  );
  await fc.assert(
    fc.asyncProperty(starts, rest, fc.constantFrom(undefined, "start", "anywhere"), async (start, text, textMatch) => {
      const { verdict } =
        await (textMatch ? findTarget(start + text, view, textMatch) : checkLocator(start + text, view));
      assert(["unique", "ambiguous", "missing", "invalid", "unchecked"].includes(verdict));
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 30 },
  );
});
