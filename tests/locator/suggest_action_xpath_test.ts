// The XPath that an action sends to the driver for an element in a list row.
import { Passwords } from "../../lib/core/passwords.ts";
import { matchLocator } from "../../lib/locator/match/match.ts";
import { buildActionXPath } from "../../lib/locator/suggest/action_xpath.ts";
import { platformOfSession } from "../../lib/platform/mod.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { android, control, widget, windows } from "../support/screens.ts";

/** A list with a row for each array of texts. Every row also has a Delete button. */
function listOf(...rows) {
  const row = (texts, i) =>
    widget("LinearLayout", { id: "row", y: i * 100 }, [
      ...texts.map((text) => widget("TextView", { text, y: i * 100 })),
      widget("Button", { id: "delete", text: "Delete", y: i * 100 }),
    ]);
  return android(widget("ListView", { scrollable: true, bounds: "[0,0][1080,2400]" }, rows.map(row)));
}

/** Returns the XPath for the screen's last element, after checking that it finds only that element. */
async function pinLastElement(source, { withTimes = true, passwords } = {}) {
  const screen = parseScreen(source, { passwords });
  const element = screen.elements.at(-1);
  const locator = await buildActionXPath(element, screen, withTimes);
  assertEquals((await matchLocator(locator, screen)).map(({ node }) => node), [element.node], locator.value);
  return locator.value;
}

Deno.test("an action's XPath finds nothing once another record has taken the row", async () => {
  const orders = (...names) => listOf(...names.map((name) => [name, "Tent", "Paid", "Shipped"]));
  const value = await pinLastElement(orders("Ann", "Bob"));
  assertEquals(await matchLocator({ using: "xpath", value }, parseScreen(orders("Ann", "Cy"))), []);
});

Deno.test("an action's XPath has an index if two rows have the same texts", async () => {
  assertMatch(await pinLastElement(listOf(["Ann"], ["Ann"])), /\)\[2\]$/);
});

Deno.test("an action's XPath leaves out a row's text that contains a password", async () => {
  const passwords = new Passwords();
  passwords.add("Tr0ub4dor");
  const value = await pinLastElement(listOf(["Bank", "Not set"], ["Mail", "Key: Tr0ub4dor"]), { passwords });
  assertMatch(value, /"Mail"/);
  assertNotMatch(value, /Tr0ub4dor|•/);
});

Deno.test("an action's XPath requires a time only if several rows show a time and the caller asks for it", async () => {
  const alarms = listOf(["Work", "07:30"], ["Gym", "09:41"]);
  assertMatch(await pinLastElement(alarms), /09:41/);
  assertNotMatch(await pinLastElement(alarms, { withTimes: false }), /09:41/);
  assertNotMatch(await pinLastElement(listOf(["Work", "Off"], ["Gym", "09:41"])), /09:41/);
});

Deno.test("an action gets no XPath that cannot be checked on the page source", async () => {
  const row = (Name) => control("ListItem", {}, control("Text", { Name }), control("Button", { Name: "Delete" }));
  const source = windows(control("List", {}, row("Ann"), row("Bob")));
  assertMatch(await pinLastElement(source), /"Bob"/);
  // NovaWindows has an incomplete XPath engine, whose answer to a nested predicate is not known.
  const screen = parseScreen(source, { platform: platformOfSession({ automationName: "NovaWindows" }) });
  assertEquals(await buildActionXPath(screen.elements.at(-1), screen, true), undefined);
});
