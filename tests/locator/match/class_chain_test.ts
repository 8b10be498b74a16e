import { find } from "../../../lib/locator/match/class_chain/find.ts";
import { assertionsFor, IOS, MAC, screenOf } from "./support.ts";

const { finds, invalid, unchecked } = assertionsFor(find, screenOf(IOS));

Deno.test("a class chain starts below the application", () => {
  finds("*", "table switch");
  finds("**/XCUIElementTypeApplication", "");
  finds("XCUIElementTypeCell", "");
  finds("XCUIElementTypeTable/XCUIElementTypeAny/XCUIElementTypeButton", "add1 add2");
  finds("**/*/**/XCUIElementTypeButton", "add1 add2");
  assertionsFor(find, screenOf(MAC)).finds("XCUIElementTypeWindow/*[`identifier == 'undo'`]", "undo");
});

Deno.test("an index counts all matches of its step together", () => {
  finds("**/XCUIElementTypeButton[2]", "add2");
  finds("**/XCUIElementTypeCell/*[1]", "cafe");
  finds("**/XCUIElementTypeCell[-1]/*[-2]", "odd");
  finds("**/XCUIElementTypeButton[3]", "");
  finds("**/XCUIElementTypeButton[-3]", "");
});

Deno.test("a predicate in backticks tests the element, and one in dollar signs tests a descendant", () => {
  finds("**/*[`name == 'add'`][`visible == 1`]", "add1");
  finds("**/*[$label BEGINSWITH 'Caf'$]", "table cell1");
  finds("**/XCUIElementTypeCell[$label CONTAINS '$$5'$]/XCUIElementTypeButton", "add2");
  finds("**/*[`label CONTAINS '``a'`][1]", "odd");
});

Deno.test("a bad class chain says where and why", () => {
  invalid("**/XCUIElementTypeCell[0]", "At character 24: an index starts at 1");
  invalid("**/Button", "Write XCUIElementTypeButton");
  invalid("//XCUIElementTypeCell", "start with **/");
  invalid("**/* [1]", "no spaces");
  invalid("**/*[name == 'a']", "backticks");
  invalid("**/*[`name == 'a']", "no closing `");
  invalid("**/*[1][`name == 'a'`]", "last filter");
  invalid("**/**/*", "must be followed");
  invalid("*/", "found the end");
  invalid("XCUIElementTypeMap/*[`name == '``' OR id == 'a'`]", "At character 39: `id` is not a predicate key");
});

Deno.test("unknown types and keys that the source lacks are unchecked in a class chain", () => {
  unchecked("**/XCUIElementTypeButon", "not a known type");
  unchecked("**/*[`hittable == 1`]", "Only the device");
});
