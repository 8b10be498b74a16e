import { find } from "../../../lib/locator/match/predicate/find.ts";
import { assertionsFor, IOS, MAC, screenOf } from "./support.ts";

const { finds, invalid, unchecked } = assertionsFor(find, screenOf(IOS));

Deno.test("a predicate sees the application and invisible elements", () => {
  finds("name == 'Shop'", "app");
  finds('name = "add"', "add1 add2");
  finds("wdName == 'add' AND visible == 1", "add1");
  finds("wdVisible == NO", "add2");
  finds("rect.y > 844", "add2");
  finds("rect.y BETWEEN {50, 100}", "add1");
});

Deno.test("string operators match, and accept the options [c] and [d]", () => {
  finds("label beginswith 'Caf' && label ENDSWITH 'me'", "cafe");
  finds("label CONTAINS 'crème'", "");
  finds("label CONTAINS[c] 'crème'", "cafe");
  finds("label ==[cd] 'cafe creme'", "cafe");
  finds("label LIKE 'Caf? *'", "cafe");
  finds("label LIKE '*$5*'", "odd");
  finds("name LIKE[c] 'W*'", "switch");
  finds("name MATCHES 'wi'", "");
  finds("value MATCHES '\\\\d+'", "switch");
  finds("name IN {'wifi', 'Shop'}", "app switch");
  finds("'if' IN name", "switch");
  finds("name == label", "table cell1 cell2");
});

Deno.test("NOT binds before AND, and AND before OR", () => {
  finds("name == 'wifi' OR name == 'add' AND visible == 0", "add2 switch");
  finds("(name == 'wifi' || name == 'add') AND NOT visible == 0", "add1 switch");
  finds("FALSEPREDICATE OR !(value == nil)", "switch");
});

Deno.test("an omitted attribute is nil", () => {
  finds("type == 'XCUIElementTypeCell' AND name != 'x'", "cell1 cell2");
  finds("name == ''", "");
});

Deno.test("strings take either quote, and keep $ and %@", () => {
  finds(`label == "it's \\"$5\\" \`a\\\\b\`"`, "odd");
  finds("label CONTAINS '%@'", "");
});

Deno.test("a bad predicate says where, why and the fix", () => {
  invalid("visible == 1 AND identifier == 'a'", "At character 18: `identifier` is not a predicate key. Use name");
  invalid("x > 1", "Use rect.x");
  invalid("name == add", "a string needs quotes");
  invalid("@name == 'a'", "no `@`");
  invalid("name STARTSWITH 'a'", "BEGINSWITH");
  invalid("name == 'a", "At character 9: this string has no closing '");
  invalid("name == 'a' label == 'b'", "expected AND, OR or the end");
  invalid("name", "expected an operator");
});

Deno.test("a predicate that the source cannot answer is unchecked", () => {
  for (const key of ["hittable", "selected", "focused", "UID", "name.length"]) {
    unchecked(`${key} == 1`, "Only the device");
  }
  unchecked("visible == 'true'", "Write 1 or 0");
  unchecked("value == 1", "compared with a number");
  unchecked("ANY children.name == 'a'", "ANY");
  unchecked("rect.x + 1 > 2", "arithmetic");
  unchecked("name MATCHES '\\d'", "write two");
  unchecked("label MATCHES '\\\\w+ \\\\w+'", "non-ASCII");
  unchecked("label CONTAINS 'Cafe\u0301'", "accents");
});

Deno.test("Mac2 has keys of its own", () => {
  const mac = assertionsFor(find, screenOf(MAC));
  mac.finds("identifier == 'save' OR title == 'Undo'", "save undo");
  mac.finds("elementType == 9 AND enabled == true", "save");
  mac.invalid("name == 'save'", "Use identifier");
  mac.invalid("type == 'XCUIElementTypeButton'", "Use elementType");
  mac.unchecked("amType == 'XCUIElementTypeButton'");
});
