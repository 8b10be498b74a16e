import { readdirSync } from "node:fs";
import { join } from "node:path";
import { matchLocator } from "../../lib/locator/match/match.ts";
import { buildPageObject, listPageElements } from "../../lib/locator/suggest/page_object.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { CORPUS, needsCorpus } from "../support/corpus.ts";
import { android, ios, productList, widget, xcui } from "../support/screens.ts";
import { startTools } from "../support/tools.ts";

/**
 * Builds a page object, and checks that every element is in one entry, that each name is a distinct identifier, and
 * that a filled-in template finds only the element of that row.
 */
async function buildAndCheckEntries(source) {
  const screen = parseScreen(source);
  const elements = listPageElements(screen);
  const entries = buildPageObject(screen, elements);
  assertEquals(entries.flatMap(({ element, rows }) => rows ?? [element]).length, elements.length);
  assertEquals(new Set(entries.map(({ name }) => name)).size, entries.length);
  for (const { name, locator, rows = [] } of entries) {
    assertMatch(name, /^\p{ID_Start}\p{ID_Continue}*$/u);
    for (const { text, element } of rows) {
      const found = await matchLocator({ ...locator, value: locator.value.split("{row}").join(text) }, screen);
      assertEquals(found.map(({ node }) => node), [element.node], locator.value);
    }
  }
  return entries;
}

Deno.test("rows share a template, but not a row whose text needs escaping", async () => {
  const entries = await buildAndCheckEntries(android(productList(["Tent", 'The 6" pan', "Lamp", "{row}", "add"])));
  const buttons = entries.filter(({ name }) => name.startsWith("addButton"));
  assertEquals(buttons.map(({ rows }) => rows?.map(({ text }) => text)), [
    ["Tent", "Lamp", "add"],
    undefined,
    undefined,
  ]);
});

Deno.test("a name comes from the id or the label, and is never a keyword", async () => {
  const nodes = [
    widget("EditText", { id: "user_name" }),
    widget("Button", { text: "Continue" }),
    widget("Button", { text: "continue!" }),
    widget("CheckBox", { text: "2 for 1", checkable: true }),
    widget("TextView", { text: "Größe wählen" }),
  ];
  const spread = nodes.map((node, i) =>
    node.replace(/bounds="[^"]*"/, `bounds="[0,${i * 200}][1080,${i * 200 + 100}]"`)
  );
  assertEquals(
    (await buildAndCheckEntries(android(spread))).map(({ name }) => name),
    ["userNameField", "continueButton", "continueButton2", "toggle2For1", "größeWählenText"],
  );
});

const namesIn = async (source) => (await buildAndCheckEntries(source)).map(({ name }) => name);

Deno.test("everything with a test id has an entry, and a control is named by its label", async () => {
  const loginButton = (...inside) => xcui("Other", { name: "loginBtn", label: "loginBtn", y: 100 }, ...inside);
  const entries = await buildAndCheckEntries(ios(
    loginButton(loginButton()),
    xcui("Button", { name: "navBtn", label: "Back", y: 200 }),
    xcui("StaticText", { name: "result_box", y: 300 }),
    xcui("StaticText", { name: "outcomeLine", label: "Nothing yet", y: 400 }, xcui("StaticText", { y: 400 })),
    xcui("Image", { name: "shop_logo", y: 500 }),
  ));
  assertEquals(entries.map(({ name, locator }) => `${name} ${locator.tier}`), [
    "loginButton stable",
    "backButton stable",
    "resultBoxView stable",
    "outcomeLineText stable",
    "shopLogoImage stable",
  ]);
});

Deno.test("an icon glyph has no entry, unless it is a control with a test id", async () => {
  const names = await namesIn(android(
    widget("TextView", { text: "\ue631", y: 100 }),
    widget("TextView", { text: "\ue632", id: "chevron", y: 300 }),
    widget("TextView", { text: "›", y: 500 }),
    widget("Button", { text: "\ue633", y: 700 }),
    widget("Button", { text: "\ue634", id: "close", y: 900 }),
    widget("Button", { text: "❤️", y: 1100 }),
  ));
  assertEquals(names, ["closeButton", "button"]);
});

Deno.test("no name is made from a generated or numbered id", async () => {
  const names = await namesIn(`<html><body>
    <input id="ion-input-4" name="ion-input-4" aria-label="City">
    <select id="ion-sel-5" aria-label="Size"></select>
    <input id=":r1:" placeholder="Street">
    <svg><g id="shape"><path id="outline"></path></g></svg>
    <input type="radio" name="size" value="s" aria-label="Small, 20 cm">
    <button id="acme-7" class="back"></button><button id="acme-8">Pay now</button>
  </body></html>`);
  assertEquals(names, ["cityField", "sizeField", "streetField", "small20CmToggle", "backButton", "payNowButton"]);
});

Deno.test("the page objects of real screens are valid, and a catalogue's is short", needsCorpus, async () => {
  for (const platform of ["android", "ios"]) {
    for (const name of readdirSync(join(CORPUS, platform)).filter((name) => name.endsWith(".xml"))) {
      await buildAndCheckEntries(Deno.readTextFileSync(join(CORPUS, platform, name)));
    }
  }
  await using tools = startTools({ flags: { screens: CORPUS } });
  await tools.ok("connect_to_session", { saved: "ios/saucedemo-catalog.xml" });
  const { length } = await tools.ok("suggest_locators");
  assert(length <= 4750, `${length} characters`);
});
