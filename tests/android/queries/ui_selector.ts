// UiSelectors in the styles that people write by hand, and the CSS that the driver turns into them.
import * as fc from "fast-check";
import { asPattern, FLAGS, join, pick, pickName, pickPart, rarely, withMistakes } from "./pieces.ts";

const METHODS = { "text": "text", "content-desc": "description", "resource-id": "resourceId", "class": "className" };

const quoted = (value) => `"${value.replaceAll('"', '\\"')}"`;

function nameCall(node) {
  return pickName(node).chain(([name, value]) => {
    const method = METHODS[name];
    const whole = join`${method}(${withMistakes(value).map(quoted)})`;
    const matches = join`${method}Matches(${asPattern(value).map(quoted)})`;
    const part = join`${method}${pick("Contains", "StartsWith")}(${pickPart(value).map(quoted)})`;
    return /text|desc/.test(name)
      ? fc.oneof(whole, whole, part, matches)
      : rarely(20, fc.oneof(whole, whole, matches), part);
  });
}

function otherCall({ attrs }) {
  return fc.oneof(
    pick(...FLAGS).map((flag) => `${flag}(${attrs[flag]})`),
    join`instance(${pick(0, 1, 2)})`,
    pick(`index(${attrs.index})`, `className(${quoted(attrs.class)})`, `packageName(${quoted(attrs.package ?? "")})`),
  );
}

function calls(node) {
  const dot = rarely(20, pick("."), pick(" .", ". ", "\n    .", "\t.", ".\n"));
  const call = rarely(4, nameCall(node), otherCall(node));
  return fc.oneof(call, join`${call}${dot}${otherCall(node)}`);
}

function selector(node) {
  const start = rarely(
    5,
    pick("new UiSelector()."),
    pick("UiSelector().", "", ".", "new UiSelector()\n  .", "new  UiSelector()."),
  );
  return join`${start}${calls(node)}`;
}

function scrollable(node) {
  const list = pick(
    "new UiSelector().scrollable(true)",
    "new UiSelector().scrollable(true).instance(0)",
    "new UiSelector()",
  );
  const option = pick("", "", ".setAsHorizontalList()", ".setMaxSearchSwipes(5)", ".setAsVerticalList()");
  const search = rarely(
    6,
    join`scrollIntoView(${selector(node)})`,
    join`scrollTextIntoView(${withMistakes(node.attrs.text || "Zeppelin").map(quoted)})`,
    join`scrollDescriptionIntoView(${quoted(node.attrs["content-desc"] ?? "Zeppelin")})`,
    join`getChildByText(new UiSelector().className(${quoted(node.attrs.class)}), ${quoted(node.attrs.text)})`,
    pick(
      "scrollForward()",
      "scrollToEnd(3)",
      "flingToBeginning(2)",
      "scrollToEnd()",
      "scrollTo(1)",
      'scrollIntoView("x")',
    ),
  );
  return join`${pick("new ", "new ", "")}UiScrollable(${list})${option}.${search}`;
}

/** `node` is the element that the query is meant to find, and `other` is an element near it. */
export function uiSelectorFor(node, other) {
  const own = selector(node);
  const wellFormed = rarely(
    2,
    join`${own}${rarely(6, pick(""), pick(";", " ;"))}`,
    join`${selector(node.parent.parent ? node.parent : other)}.childSelector(${own})${pick("", "", ".instance(1)")}`,
    join`${selector(other)}.fromParent(${own})${rarely(5, pick(""), join`.childSelector(${selector(other)})`)}`,
    join`${own};${pick("", " ", "\n")}${selector(other)}`,
    scrollable(node),
    scrollable(node),
  );
  const typos = [
    [/\)$/, ""],
    [/"/g, "'"],
    ["text", "Text"],
    ["resourceId", "resourceID"],
    ["UiSelector()", "UiSelector"],
    ["(true)", '("true")'],
    ["(", "( "],
    ['("', '(\n"'],
    [/\\"/g, '"'],
  ];
  return rarely(12, wellFormed, fc.tuple(wellFormed, pick(...typos)).map(([query, typo]) => query.replace(...typo)));
}

export function cssFor({ attrs }) {
  const id = attrs["resource-id"] || "nothing";
  const inApp = id.replace(/^com\.example\.shop:id\//, "");
  return fc.oneof(
    pick(/^\w+$/.test(inApp) ? `#${inApp}` : `[resource-id="${id}"]`),
    join`${pick("", "*", attrs.class)}[text${pick("=", "*=", "^=", "$=")}${quoted(attrs.text || "Zeppelin")}]`,
    join`${attrs.class}${pick("", "[clickable]", "[enabled=true]", ":nth-child(1)", ":instance(1)")}`,
    join`[${pick("description", "content-desc")}=${quoted(attrs["content-desc"] ?? "Zeppelin")}]`,
  );
}
