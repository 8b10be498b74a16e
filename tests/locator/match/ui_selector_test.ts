import { find } from "../../../lib/locator/match/ui_selector/find.ts";
import { ANDROID, assertionsFor, hierarchy, screenOf, view } from "./support.ts";

const { finds, invalid, unchecked, costly } = assertionsFor(find, screenOf(ANDROID));
const S = "new UiSelector()";
const inWindow = (children, settings = {}) =>
  assertionsFor(find, screenOf(hierarchy(view("win", "FrameLayout", "", children)), "UiAutomator2", settings));

Deno.test("exact methods are case-sensitive, and an id is never completed", () => {
  finds(`${S}.text("Add")`, "add1 add2");
  finds(`UiSelector().text("add")`, "");
  finds(`${S}.description("Add light").packageName("com.shop")`, "add1");
  finds(`${S}.resourceId("row")`, "");
  finds(`${S}.resourceId("add")`, "add2");
  finds(`${S}.className("android.widget.CheckBox").checked(false)`, "off");
  finds(`${S}.longClickable(true)`, "add1");
});

Deno.test("Contains and StartsWith ignore case; Matches takes the whole value", () => {
  finds(`${S}.textContains("LIGHT")`, "light");
  finds(`${S}.descriptionStartsWith("add")`, "add1");
  finds(`${S}.textMatches("Bike")`, "");
  finds(`${S}.textMatches("(?i)bike.*|\\d+")`, "light ten");
  finds(`${S}.resourceIdMatches(".*:id/row")`, "row1 row2");
  finds(`${S}.textMatches("\\u0041dd|\\QO\\En")`, "add1 add2 on");
});

Deno.test('the only escape is \\"', () => {
  finds(`${S}.text("it's \\"big\\"")`, "bag");
  finds(`${S}.text("a\\b\n😀")`, "path");
  finds(`${S}.text("a\\\\b\\n😀")`, "");
  finds(`${S}.text("UiScrollable; ).")`, "");
  invalid(`${S}.text("a\\")`, "cannot end in a backslash");
});

Deno.test("index() tests the attribute, instance() counts matches, and ; joins two selectors", () => {
  finds(`${S}.index(11)`, "add1");
  finds(`${S}.text("Add").instance(1)`, "add2");
  finds(`${S}.text("Add").instance(2)`, "");
  finds(`${S}.text("Off"); ${S}.textStartsWith("O");`, "off on");
});

Deno.test("a nested selector finds the first match under each match of the outer one", () => {
  const row = `${S}.resourceId("com.shop:id/row")`;
  finds(`${S}.text("Bike Light").fromParent(${S}.text("Add"))`, "add1");
  finds(`${S}.className("android.widget.FrameLayout").childSelector(${S}.text("Add"))`, "add1");
  finds(`${row}.childSelector(${S}.text("On"))`, "");
  finds(`${row}.childSelector(${S}.text("Add"))`, "add1 add2");
  finds(`${row}.childSelector(${S}.text("Add")).instance(1)`, "add2");
  finds(`${row}.childSelector(${S}.className("android.widget.TextView").instance(1))`, "ten path");
  finds(`${row}.childSelector(${S}.text("10")).fromParent(${S}.text("Add"))`, "add1");
});

Deno.test("a second call replaces the first, and paired quotes need no escape", () => {
  finds(`${S}.text("Off").text("On")`, "on");
  finds(`${S}.text("it's "big"")`, "bag");
  finds(`${S}.text("On");\n.text("Off")`, "on off");
});

Deno.test("a UiSelector that the source cannot answer is unchecked", () => {
  unchecked(`${S}.classNameMatches(".*Button")`, "wrong set");
  finds(`${S}.classNameMatches(".*Button").instance(0)`, "add1");
  unchecked(`${S}.text("")`, "null");
  finds(`${S}.text("").clickable(true)`, "");
  for (const pattern of ["(?!a).*", "(a)\\1", "a++", "[a-z&&[^b]]", "\\p{Alpha}"]) {
    unchecked(`${S}.textMatches("${pattern}")`, "regex engine");
  }
  unchecked(`${S}.textMatches("a.*")`, "line breaks");
  finds(`${S}.textMatches("(?s)a.*")`, "path");
});

Deno.test("hidden nodes, toasts and a slider's number are invisible to a UiSelector", () => {
  const hidden = view("hidden", "LinearLayout", 'displayed="false"', view("inner", "Button", 'text="Go"'));
  inWindow(hidden + view("shown", "Button", 'text="Go"')).finds(`${S}.text("Go")`, "shown");
  const inHiddenRoot = hierarchy(view("win", "FrameLayout", 'displayed="false"', view("go", "Button", 'text="Go"')));
  assertionsFor(find, screenOf(inHiddenRoot)).finds(`${S}.packageName("com.shop")`, "win go");
  inWindow(view("bar", "SeekBar", 'text="50.0"')).finds(`${S}.text("50.0")`, "");
  const withToast = hierarchy(view("win", "Button", 'text="Saved"') + view("toast", "Toast", 'text="Saved"'));
  assertionsFor(find, screenOf(withToast)).finds(`${S}.text("Saved")`, "win");
});

Deno.test("several windows, cleaned text, test tags and a cut tree are unchecked", () => {
  const windows = assertionsFor(
    find,
    screenOf(hierarchy(view("a", "Button", 'text="A"') + view("b", "Button", 'text="B"'))),
  );
  windows.unchecked(`${S}.text("A")`, "several windows");
  windows.finds(`${S}.text("C")`, "");
  const button = view("b", "Button", 'text="a?b" resource-id="tag"');
  inWindow(button).unchecked(`${S}.text("a?b")`, "another character");
  inWindow(button, { mapTestTagToResourceId: true }).unchecked(`${S}.resourceId("tag")`, "test tag");
  inWindow(button, { snapshotMaxDepth: 2 }).unchecked(`${S}.text("x")`, "snapshotMaxDepth");
});

Deno.test("a UiSelector syntax error says where and why", () => {
  invalid(`${S}.text('Add')`, "At character 23: a UiSelector string takes double quotes");
  invalid(`${S}.contentDesc("a")`, "At character 18: UiSelector has no method `contentDesc`. Use description()");
  invalid(`${S}.resourceID("a")`, "Use resourceId()");
  invalid(`${S}.checked("true")`, "true or false");
  invalid(`${S}.instance("1")`, "integer");
  invalid(`${S}.text("a"`, "expected `)`");
  invalid(`${S}.textMatches("(a")`, "malformed");
  invalid("Add", "new UiSelector()");
});

Deno.test("a UiScrollable is checked by searching for its target, and is never sent to the driver", () => {
  const list = `new UiScrollable(${S}.resourceId("com.shop:id/row"))`;
  finds(`${list}.setMaxSearchSwipes(5).scrollIntoView(${S}.text("Add"))`, "add1 add2");
  finds(`${list}.scrollDescriptionIntoView("Add light")`, "add1");
  finds(`${list}.setAsHorizontalList()`, "row1 row2");
  finds(`new UiScrollable(${S}.scrollable(true)).scrollTextIntoView("Tent")`, "");
  costly(`${list}.scrollTextIntoView("Tent")`, "Scroll until the element is in view");
  costly(`${list}.flingToEnd(9)`, "would scroll the screen");
  costly(`${S}.index(-1); ${list}.flingToEnd(9)`, "negative");
  invalid(`${list}.scrollTo("Tent")`, "UiScrollable has no method `scrollTo`");
  invalid(`${list}.scrollToEnd()`, "takes an integer");
  invalid(`${list}\n.scrollForward()`, "one line");
});
