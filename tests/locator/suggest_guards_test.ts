// One test for each check that keeps a bad locator from being suggested: a locator that would match another element,
// that the driver may count differently, or that contains a password or a text that will change.
import { Passwords } from "../../lib/core/passwords.ts";
import { matchLocator } from "../../lib/locator/match/match.ts";
import { suggest } from "../../lib/locator/suggest/suggest.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { android, ios, widget, xcui } from "../support/screens.ts";

/** Marks the element under test. */
const it = { it: true };
const text = (text, attrs = {}) => widget("TextView", { text, ...attrs });
const page = (body) => `<html><body>${body}</body></html>`;
const BOX = 'mcp:box="0,0,100,20"';
const inShadowRoot = (content) =>
  `<html mcp:box="0,0,800,600" mcp:viewport="800,600"><body ${BOX}><x-card id="card" ${BOX} mcp:shadow="true">` +
  `<template mcp:shadowroot="true">${content}</template></x-card></body></html>`;

/** Returns the marked element's suggestions, one on each line, after checking that each finds only that element. */
async function suggestAndCheck(source, options = undefined) {
  const screen = parseScreen(source, options);
  const element = screen.elements.find(({ attrs }) => attrs.it);
  const suggestions = suggest(element, screen);
  assert(suggestions.length > 0);
  for (const suggestion of suggestions) {
    const found = await matchLocator(suggestion, screen);
    assertEquals(found.map(({ node }) => node), [element.node], printLocator(suggestion));
  }
  return suggestions.map((suggestion) => printLocator(suggestion)).join("\n");
}

function knowingPassword(password) {
  const passwords = new Passwords();
  passwords.add(password);
  return { passwords };
}

Deno.test("a password field's content is not used, even if the source shows it as bullets", async () => {
  for (const content of ["Tr0ub4dor", "••••"]) {
    const source = android(widget("EditText", { ...it, text: content, password: true }));
    assertNotMatch(await suggestAndCheck(source), /Tr0ub4dor|•/);
  }
});

Deno.test("a text that repeats a password is not used, either as it is or masked", async () => {
  for (const source of [android(text("Sent to Tr0ub4dor", it)), page("<p it=1>Sent to Tr0ub4dor</p>")]) {
    assertNotMatch(await suggestAndCheck(source, knowingPassword("Tr0ub4dor")), /Tr0ub4dor|•/);
  }
});

Deno.test("a link's address is not used to tell two links apart if it contains a password", async () => {
  const source = page('<a it=1 href="/login?key=Tr0ub4dor">Open</a><a href="/help">Open</a>');
  assertMatch(await suggestAndCheck(source), /Tr0ub4dor/);
  assertNotMatch(await suggestAndCheck(source, knowingPassword("Tr0ub4dor")), /Tr0ub4dor|•/);
});

Deno.test("a part attribute in a shadow root is not used if it contains a password", async () => {
  const source = inShadowRoot(`<button it="1" part="key-Tr0ub4dor" ${BOX}></button>`);
  assertMatch(await suggestAndCheck(source), /Tr0ub4dor/);
  assertNotMatch(await suggestAndCheck(source, knowingPassword("Tr0ub4dor")), /Tr0ub4dor|•/);
});

Deno.test("a wrongly decoded text is not used", async () => {
  assertNotMatch(await suggestAndCheck(android(widget("Button", { ...it, text: "Caf\ufffd" }))), /Caf/);
});

Deno.test("a clock or a field's content is not the anchor for another element", async () => {
  for (const neighbour of [text("09:41"), widget("EditText", { text: "alice" })]) {
    const source = android(widget("LinearLayout", {}, neighbour, widget("Button", it)), widget("Button"));
    assertNotMatch(await suggestAndCheck(source), /09:41|alice/);
  }
});

Deno.test("a caption is not used if an element of the same type stands between it and the element", async () => {
  await suggestAndCheck(android(text("Photos"), widget("ImageView"), widget("ImageView", it)));
});

Deno.test("a heading is not used for an option that occurs twice after it", async () => {
  const option = (attrs = {}) => widget("CardView", { clickable: true, ...attrs }, text("Auto"));
  await suggestAndCheck(android(text("Lights"), option(it), option()));
  await suggestAndCheck(android(text("Lights"), option(), option(it)));
});

Deno.test("a test tag is not suggested as an id if the driver would also find the app's id of that name", async () => {
  const setup = { appPackage: "com.demo", settings: { mapTestTagToResourceId: true } };
  const tagged = widget("Button", { ...it, "resource-id": "save" });
  assertMatch(await suggestAndCheck(android(tagged), { setup }), /^id=save$/m);
  assertNotMatch(await suggestAndCheck(android(tagged, widget("Button", { id: "save" })), { setup }), /^id=/m);
});

Deno.test("a class chain has an index only if all matches are at the same depth", async () => {
  const add = (attrs = {}) => xcui("Button", { name: "add", ...attrs });
  assertMatch(await suggestAndCheck(ios(add(), add(it))), /^class_chain=.*\[2\]$/m);
  assertNotMatch(await suggestAndCheck(ios(xcui("Other", {}, add()), add(it))), /class_chain/);
});

Deno.test("a class chain has no index if the application is among the matches", async () => {
  const button = (attrs = {}) => xcui("Button", { name: "Shop", label: "Shop", ...attrs });
  const source = ios(button(), button(it)).replace(" type=", ' name="Shop" label="Shop" type=');
  assertNotMatch(await suggestAndCheck(source), /class_chain/);
});

Deno.test("no UiSelector is suggested if the source may lack deeper elements", async () => {
  const source = android(widget("Button", { ...it, text: "Pay" }));
  assertMatch(await suggestAndCheck(source), /uiautomator/);
  assertNotMatch(await suggestAndCheck(source, { setup: { settings: { snapshotMaxDepth: 2 } } }), /uiautomator/);
});

Deno.test("in a shadow root, a tag or part is used only if it is unique there", async () => {
  const button = (attrs = "") => `<button part="step" ${attrs} ${BOX}></button>`;
  const alone = await suggestAndCheck(inShadowRoot(button('it="1"')));
  assertMatch(alone, /css=\[part="step"\]$/m);
  assertMatch(alone, /css=button$/m);
  assertMatch(await suggestAndCheck(inShadowRoot(button() + button('it="1"'))), /css=button:nth-child\(2\)$/);
});
