// Locators for web pages whose ids are counters, or whose controls have neither an id nor a label.
import { featuresOf } from "../../lib/compare/features.ts";
import { matchLocator } from "../../lib/locator/match/match.ts";
import { suggest } from "../../lib/locator/suggest/suggest.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { gradeLocator } from "../../lib/locator/tier.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { android, widget } from "../support/screens.ts";

const page = (body) => `<html><body>${body}</body></html>`;

/** Returns the best locator of the element marked `it`, after checking that each suggestion finds only that element. */
async function best(source) {
  const screen = parseScreen(source);
  const element = screen.elements.find(({ attrs }) => "it" in attrs);
  const suggestions = suggest(element, screen);
  for (const suggestion of suggestions) {
    const found = await matchLocator(suggestion, screen);
    assertEquals(found.map(({ node }) => node), [element.node], printLocator(suggestion));
  }
  return `[${suggestions[0].tier}] ${printLocator(suggestions[0])}`;
}

const COUNTERS = [
  "ion-input-4",
  "alert-input-2-1",
  "ion-sel-5",
  "ion-tg-0",
  "ion-input-4-lbl",
  "ui-id-3",
  "v-12",
  "rc_select_0",
  "el-id-1024-7",
  "downshift-0-input",
  "input-vaadin-text-field-3",
  "dijit_form_TextBox_0",
  "TextField12",
  "__input0",
  "gwt-uid-3",
];

Deno.test("a label beats an id with a number that may be a counter", async () => {
  for (const id of [...COUNTERS, "acme-7", "thing12", "input3"]) {
    assertEquals(await best(page(`<input it id="${id}" aria-label="City">`)), '[text] css=[aria-label="City"]', id);
  }
});

Deno.test("a counter is not used as an id, a name or an anchor, even if only a position is left", async () => {
  for (const id of COUNTERS) {
    const source = page(`<div id="${id}-box"><input it id="${id}" name="${id}"></div><div><input></div>`);
    assertNotMatch(await best(source), new RegExp(`stable|${id}`));
  }
});

Deno.test("a field with a counter is found through the label around it", async () => {
  const field = (label, n, mark = "") =>
    `<label for="ion-input-${n}"><div id="ion-input-${n}-lbl"><div>${label}</div></div>` +
    `<div><input ${mark} id="ion-input-${n}" name="ion-input-${n}"></div></label>`;
  assertEquals(
    await best(page(field("Name", 1) + field("City", 0, "it"))),
    '[text] xpath=//label[.//div[text()[normalize-space()="City"]]]//input',
  );
});

Deno.test("an option's text beats a value that is only its index", async () => {
  const option = (text, n, mark = "") =>
    `<div role="button" ${mark}><input type="radio" name="kind" value="${n}"><p>${text}</p></div>`;
  assertMatch(await best(page(option("City", 0) + option("Racing", 1, "it"))), /Racing/);
});

Deno.test("a number that names the element leaves its id stable", async () => {
  const keys = (stem) => [7, 8, 9].map((n) => `<button ${n === 7 ? "it" : ""} id="${stem}${n}">${n}</button>`).join("");
  const cases = [
    [keys("digit_"), "#digit_7"],
    [keys("btn-"), "#btn-7"],
    ['<input it id="address2" aria-label="Flat">', "#address2"],
    ['<input it id="address-line-2" aria-label="Address line 2">', "#address-line-2"],
    ['<input it id="i18n-2fa" aria-label="Code">', "#i18n-2fa"],
    ['<input it name="answer_3" aria-label="Colour">', 'input[name="answer_3"]'],
    ['<input it data-testid="otp-input-1" aria-label="Code">', '[data-testid="otp-input-1"]'],
  ];
  for (const [body, css] of cases) assertEquals(await best(page(body)), `[stable] css=${css}`);
});

Deno.test("a counter that a label shows by chance is not stable", async () => {
  const line = (id) => `<input it id="${id}" aria-label="Address line 2">`;
  assertMatch(await best(page(line("ion-input-2"))), /aria-label/);
  assertMatch(await best(page(`<input id="acme-1" aria-label="City">${line("acme-2")}`)), /aria-label/);
});

Deno.test("on Android, an id is a counter only inside a web view", async () => {
  const field = widget("EditText", { it: true, "resource-id": "ion-input-4", "content-desc": "City" });
  assertMatch(await best(android(field)), /^\[stable\].*ion-input-4/);
  const inWebView = `<android.webkit.WebView class="android.webkit.WebView">${field}</android.webkit.WebView>`;
  assertEquals(await best(android(inWebView)), "[text] accessibility_id=City");
});

Deno.test("a counter in the user's own locator is graded as a position, and identifies nothing across versions", async () => {
  const screen = parseScreen(page('<input id="ion-input-4" aria-label="City"><input id="address2">'));
  const [city, address] = screen.elements.filter(({ tag }) => tag === "input");
  const locator = { using: "css selector", value: "input#ion-input-4" };
  assertEquals(await gradeLocator(locator, city, screen), "position");
  assertEquals([city, address].map(({ node }) => featuresOf(screen)[node].ids.length), [0, 1]);
});

Deno.test("a name, an address or a class beats a position", async () => {
  const cases = [
    ['<a it class="link back"></a><a class="link"></a>', "a.back"],
    ['<a it href="#/cart" class="cart"></a><a href="#/home"></a>', 'a[href="#/cart"]'],
    ['<a it href="#" class="cart"></a><a></a>', "a.cart"],
    ['<x-icon it name="trash"></x-icon><x-icon name="pen"></x-icon>', 'x-icon[name="trash"]'],
    ['<p id="adults"><i it class="plus"></i><i></i></p><p><i class="plus"></i></p>', "#adults i.plus"],
    ['<p class="adults"><i it class="plus"></i><i></i></p><p><i class="plus"></i></p>', ".adults i.plus"],
    [
      '<div class="page" hidden><a class="back"></a></div><div class="page page-current"><a it class="back"></a></div>',
      ".page-current a.back",
    ],
  ];
  for (const [body, css] of cases) assertEquals(await best(page(body)), `[text] css=${css}`);
});

Deno.test("a class that is a state, or that a build tool made, is not used", async () => {
  for (const name of ["on", "tab-active", "isOpen", "Mui-selected", "first", "css-1x2y3z", "sc-bdVaJa", "md:flex"]) {
    assertMatch(await best(page(`<a it class="seg ${name}"></a><a class="seg"></a>`)), /^\[position\]/, name);
  }
  const rows = '<p class="row active"><a it class="delete"></a></p><p class="row"><a class="delete"></a></p>';
  assertMatch(await best(page(rows)), /^\[position\]/);
});

Deno.test("a stepper's button is not found through the count that it changes", async () => {
  const stepper = '<div><button it class="less"></button><p>1</p><button class="more"></button></div>';
  assertEquals(await best(page(stepper)), "[text] css=button.less");
  assertNotMatch(await best(page(stepper.replace(/ class="\w+"/g, ""))), /"1"/);
});

Deno.test("a switch that hides its input is found through that input's id, unless the id is a counter", async () => {
  const box = 'mcp:box="0,0,50,30"';
  const toggle = (id) =>
    `<html mcp:box="0,0,800,600" mcp:viewport="800,600"><body ${box}><span it="1" ${box} mcp:standsfor="checkbox">` +
    `<input type="checkbox" id="${id}" ${box} mcp:hidden="true" mcp:standin="2"/><div ${box}></div></span></body></html>`;
  assertEquals(await best(toggle("wifi")), '[stable] xpath=//span[.//*[@id="wifi"]]');
  assertNotMatch(await best(toggle("ion-tg-0")), /ion-tg/);
});
