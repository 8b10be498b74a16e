import { assert, assertEquals, assertMatch, assertNotMatch, assertThrows } from "../support/assert.ts";
import { UserError } from "../../lib/core/errors.ts";
import { platformOfSession } from "../../lib/platform/mod.ts";
import { noticeLines } from "../../lib/report/text/screen/notices.ts";
import { parseSavedScreen, parseScreen } from "../../lib/screen/parse.ts";
import { rawSource } from "../../lib/screen/raw.ts";
import { android, control, ios, widget, windows, xcui, xml } from "../support/screens.ts";
import { utf16 } from "../support/tools.ts";

const utf8 = (text) => new TextEncoder().encode(text);
const textOf = (screen) => screen.elements.at(-1).attrs.text;
const withText = (raw) => android(`<android.widget.TextView text="${raw}" bounds="[0,0][9,9]"/>`);

Deno.test("each dialect is recognised", () => {
  const sources = {
    "Android": android(),
    "iOS": ios(),
    "macOS": xml("XCUIElementTypeApplication", { elementType: 2 }),
    "Windows": windows(),
    "Windows (NovaWindows)": control("Window", { HasKeyboardfocus: "False" }),
    "Web": "<!DOCTYPE html><html><body><input id=mail><br></body></html>",
    "Unknown driver": "<app><thing/></app>",
  };
  for (const [name, source] of Object.entries(sources)) assertEquals(parseScreen(source).platform.name, name);
});

Deno.test("an unknown driver that writes a known dialect gets its tree, and XPath only", () => {
  const { platform, elements } = parseScreen(android(widget("Button", { id: "ok" })), {
    platform: platformOfSession({ automationName: "Flutter" }),
  });
  assertEquals([platform.name, elements[1].actionable, platform.locators.strategies.id.kind], [
    "Unknown driver",
    true,
    "device",
  ]);
});

Deno.test("a bad character reference does not stop the source from being read", () => {
  assertEquals(
    textOf(parseScreen(withText("caf&#xFFFD; &#55357;&#56832; &#0; a & b &amp;lt; &#133;"))),
    "caf\ufffd 😀 \ufffd a & b &lt; \x85",
  );
});

Deno.test("a line break is kept only when written as a reference", () => {
  assertEquals(textOf(parseScreen(withText("a&#10;b\r\nc\td"))), "a\nb c d");
});

Deno.test("a value may hold markup characters, and the first of two attributes with one name is kept", () => {
  const source = `<app><a text="a > b &amp; c" text="again" constructor="c" desc="x='1' y=/>" xml:lang=""/></app>`;
  assertEquals(Object.entries(parseScreen(source).all[1].attrs), [
    ["text", "a > b & c"],
    ["constructor", "c"],
    ["desc", "x='1' y=/>"],
    ["xml:lang", ""],
  ]);
});

Deno.test("each element knows its exact part of the source, also straight after the XML declaration", () => {
  const inner = `<a text="1 > 0"><b/>\n  <c ></c></a>`;
  const screen = parseScreen(`<?xml version='1.0' encoding='UTF-8' ?><app>\n  ${inner}\n</app>`);
  assertEquals(screen.all.map((element) => rawSource(screen, element)), [
    `<app>\n  ${inner}\n</app>`,
    inner,
    "<b/>",
    "<c ></c>",
  ]);
});

Deno.test("an adb dump gets the live driver's tags", () => {
  const dump = `<hierarchy><node class="a.B$C"><node class=""/></node></hierarchy>UI hierchary dumped to: /dev/tty`;
  assertEquals(parseScreen(dump).elements.map(({ tag }) => tag), ["a.B.C", "android.view.View"]);
});

Deno.test("a saved screen reads the same in every form that people save", () => {
  const source = withText("Café 😀");
  const forms = [
    utf8(`\ufeff${source}`),
    utf8(source.replaceAll("><", ">\r\n<")),
    utf8(`\n\n${source}\n\x1a`),
    utf16(source),
    utf16(source, { bigEndian: true }),
    utf8(JSON.stringify({ value: source })),
    utf8(JSON.stringify(source)),
    utf16(JSON.stringify({ sessionId: "s", value: source })),
  ];
  for (const bytes of forms) {
    const screen = parseSavedScreen(bytes);
    assertEquals([textOf(screen), screen.notices], ["Café 😀", []]);
  }
});

Deno.test("another encoding is named as the cause of unreadable text", () => {
  const latin1 = Uint8Array.from(withText("Café"), (c) => c.charCodeAt(0));
  assertMatch(noticeLines(parseSavedScreen(latin1))[0], /encoding is neither UTF-8 nor UTF-16/);
});

Deno.test("a source cut anywhere is flagged, and leaks no half-written password", () => {
  const source = android(widget("EditText", { text: "CANARY-41", password: true }), widget("Button", { text: "OK" }));
  for (let end = source.indexOf("<android"); end < source.length; end++) {
    const screen = parseScreen(source.slice(0, end));
    assertMatch(noticeLines(screen).join(), /incomplete/);
    assertNotMatch(rawSource(screen), /CANARY/);
  }
});

Deno.test("text after the document is left out, with a notice", () => {
  const screen = parseScreen(withText("first") + withText("second"));
  assertEquals([textOf(screen), noticeLines(screen)], ["first", [
    "Note: More text follows the document; only the first document was read.",
  ]]);
});

Deno.test("a file that is not a page source is refused with the reason", () => {
  assertThrows(() => parseSavedScreen(utf8("")), UserError, "empty");
  assertThrows(() => parseSavedScreen(utf8("hello")), UserError, "no XML or HTML element");
  assertThrows(() => parseSavedScreen(utf8('{"value": {"error": "x"}}')), UserError, 'no page source under "value"');
  assertThrows(() => parseSavedScreen(Uint8Array.of(0x89, 0x50, 0x4e, 0x47)), UserError, "binary");
  assertThrows(() => parseSavedScreen(utf8("<div><input></div>")), UserError, "only part of a web page");
  assertThrows(() => parseScreen("<AppiumAUT><UIAApplication/></AppiumAUT>"), UserError, "UIAutomation");
});

Deno.test("entities are neither expanded nor fetched", () => {
  const laughs = Array.from({ length: 30 }, (_, i) => `<!ENTITY l${i + 1} "&l${i};&l${i};&l${i};">`).join("");
  const doctype = `<!DOCTYPE hierarchy [<!ENTITY l0 "ha">${laughs}<!ENTITY own SYSTEM "${import.meta.url}">]>`;
  assertEquals(textOf(parseScreen(doctype + withText("&l30; &own;").replace(/<\?xml.*?>/, ""))), "&l30; &own;");
});

Deno.test("a tree at the driver's depth limit gets a warning", () => {
  const nested = (levels) => ios(Array.from({ length: levels }).reduce((inner) => xcui("Other", {}, inner), ""));
  assertMatch(noticeLines(parseScreen(nested(50)))[0], /snapshotMaxDepth 50/);
  assertEquals(parseScreen(nested(40)).notices, []);
  assert(parseScreen(nested(20), { setup: { settings: { snapshotMaxDepth: 20 } } }).mayBeCut);
});

Deno.test("the raw source masks passwords and changes nothing else", () => {
  const decoy = widget("TextView", { desc: ' text="decoy" ', text: "shown" });
  const source = android(decoy, widget("EditText", { desc: ' text="x" ', password: true, text: "CANARY>41" }), decoy);
  assertEquals(rawSource(parseScreen(source)), source.replace("CANARY>41", "••••"));
  for (
    const other of [
      ios(xcui("SecureTextField", { value: "CANARY" })),
      windows(control("Edit", { "IsPassword": "True", "Value.Value": "CANARY" })),
      "<html><body><INPUT TYPE=Password VALUE=CANARY></body></html>",
      "<app><PasswordField text='CANARY' value='CANARY'>CANARY</PasswordField></app>",
    ]
  ) assertNotMatch(rawSource(parseScreen(other)), /CANARY/);
});
