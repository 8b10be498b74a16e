// Places where an iOS or macOS page source means something other than it seems to.
import { matchLocator } from "../../lib/locator/match/match.ts";
import { suggest } from "../../lib/locator/suggest/suggest.ts";
import { PlatformError } from "../../lib/platform/problems.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";
import { having, ios, viewOf, xcui, xml } from "../support/screens.ts";

function onMac(type, attrs, ...children) {
  const standard = { elementType: 1, identifier: "", title: "", label: "", x: 100, y: 100, width: 200, height: 22 };
  return xml(`XCUIElementType${type}`, { ...standard, ...attrs }, ...children);
}
const macApp = (...nodes) => viewOf(onMac("Application", {}, ...nodes));
const suggested = (view, element) => suggest(element, view.screen).map(({ using, value }) => `${using}=${value}`);

Deno.test("a Mac2 accessibility id finds by identifier, title, label, value and placeholder", async () => {
  const names = ["identifier", "title", "label", "value", "placeholderValue"];
  const view = macApp(
    ...names.map((name) => onMac("Button", { [name]: name })),
    onMac("Button", { title: "b", label: "b" }),
  );
  for (const using of ["accessibility id", "id", "name"]) {
    for (const value of [...names, "b"]) {
      assertEquals(await matchLocator({ using, value }, view.screen), [having(view, value)]);
    }
  }
});

Deno.test("a Mac2 identifier that is another element's title is not suggested as an accessibility id", () => {
  const firstFor = (title) => {
    const view = macApp(onMac("MenuItem", { title }), onMac("Button", { identifier: "save_button" }));
    return suggested(view, view.screen.elements.at(-1))[0];
  };
  assertEquals(firstFor("Save"), "accessibility id=save_button");
  assertEquals(firstFor("save_button"), '-ios predicate string=identifier == "save_button"');
});

Deno.test("the items of a closed Mac menu are hidden, and those of an open one show", () => {
  const item = (title, x, y, ...submenu) => onMac("MenuItem", { title, x, y }, ...submenu);
  const menu = (x, y, ...items) => onMac("Menu", { x, y, height: 100 }, ...items);
  const view = macApp(
    onMac("MenuBarItem", { title: "File" }, menu(40, 24, item("New", 0, 0), item("Close", 0, 44))),
    onMac("MenuBarItem", { title: "Edit" }, menu(90, 24, item("Find", 90, 28, menu(290, 24, item("Next", 0, 0))))),
    menu(0, 300, item("Copy", 0, 304)),
  );
  const shown = view.screen.elements.filter(({ visible, attrs }) => visible && attrs.title);
  assertEquals(shown.map(({ attrs }) => attrs.title), ["File", "Edit", "Find", "Copy"]);
});

Deno.test("a class chain is indexed only when its matches lie at one depth", () => {
  const star = (y) => xcui("Button", { name: "star", y });
  const indexed = (...nodes) => {
    const view = viewOf(ios(...nodes));
    return suggested(view, having(view, "star")).filter((locator) => /\[2\]$/.test(locator));
  };
  assertEquals(indexed(star(100), star(200)), [
    '-ios class chain=**/*[`name == "star"`][2]',
    'xpath=(//*[@name="star"])[2]',
  ]);
  assertEquals(indexed(xcui("Other", {}, star(100)), star(200)), ['xpath=(//*[@name="star"])[2]']);
});

Deno.test("an inspector's dump of an iOS screen is refused with its own error, and not read as Android", () => {
  const button = '<node type="XCUIElementTypeButton" name="go" x="0" y="0" width="9" height="9"/>';
  for (
    const source of [
      `<hierarchy>${button}</hierarchy>`,
      `<hierarchy>${button.replace("type", "class")}</hierarchy>`,
      button,
    ]
  ) {
    assertEquals(assertThrows(() => viewOf(source), PlatformError).problem.code, "inspector_source");
  }
});
