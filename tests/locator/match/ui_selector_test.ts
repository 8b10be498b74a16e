import { find } from "../../../lib/locator/match/ui_selector/find.ts";
import { ANDROID, hierarchy, on, screenOf, view } from "./support.ts";

const { finds, invalid, unchecked, costly } = on(find, screenOf(ANDROID));
const S = "new UiSelector()";
const inWindow = (children, settings = {}) =>
  on(find, screenOf(hierarchy(view("win", "FrameLayout", "", children)), "UiAutomator2", settings));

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

Deno.test("index is the attribute, instance the place among matches, and ; joins", () => {
  finds(`${S}.index(11)`, "add1");
  finds(`${S}.text("Add").instance(1)`, "add2");
  finds(`${S}.text("Add").instance(2)`, "");
  finds(`${S}.text("Off"); ${S}.textStartsWith("O");`, "off on");
});

Deno.test("nested selectors are answered only when certain", () => {
  finds(`${S}.text("Bike Light").fromParent(${S}.text("Add"))`, "add1");
  finds(`${S}.className("android.widget.FrameLayout").childSelector(${S}.text("10"))`, "ten");
  finds(`${S}.resourceId("com.shop:id/row").childSelector(${S}.text("On"))`, "");
  unchecked(`${S}.resourceId("com.shop:id/row").childSelector(${S}.text("Add"))`, "childSelector");
});

Deno.test("what the source cannot tell is unchecked", () => {
  unchecked(`${S}.classNameMatches(".*Button")`, "wrong set");
  finds(`${S}.classNameMatches(".*Button").instance(0)`, "add1");
  unchecked(`${S}.text("")`, "null");
  finds(`${S}.text("").clickable(true)`, "");
  unchecked(`${S}.text("a").text("b")`, "twice");
  for (const pattern of ["(?!a).*", "(a)\\1", "a++", "[a-z&&[^b]]", "\\p{Alpha}"]) {
    unchecked(`${S}.textMatches("${pattern}")`, "regex engine");
  }
  unchecked(`${S}.textMatches("a.*")`, "line breaks");
  finds(`${S}.textMatches("(?s)a.*")`, "path");
});

Deno.test("hidden nodes, toasts and a slider's number are for XPath only", () => {
  const hidden = view("hidden", "LinearLayout", 'displayed="false"', view("inner", "Button", 'text="Go"'));
  inWindow(hidden + view("shown", "Button", 'text="Go"')).finds(`${S}.text("Go")`, "shown");
  inWindow(view("bar", "SeekBar", 'text="50.0"')).finds(`${S}.text("50.0")`, "");
  const withToast = hierarchy(view("win", "Button", 'text="Saved"') + view("toast", "Toast", 'text="Saved"'));
  on(find, screenOf(withToast)).finds(`${S}.text("Saved")`, "win");
});

Deno.test("several windows, cleaned text, test tags and a cut tree are unchecked", () => {
  const windows = on(find, screenOf(hierarchy(view("a", "Button", 'text="A"') + view("b", "Button", 'text="B"'))));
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

Deno.test("a UiScrollable is refused wherever it stands", () => {
  costly(`new UiScrollable(${S}.scrollable(true)).scrollIntoView(${S}.text("a"))`, "scroll tool");
  costly(`${S}.index(-1); new UiScrollable(${S}).flingToEnd(9)`, "scrolls the screen");
});
