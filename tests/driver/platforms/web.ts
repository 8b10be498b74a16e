// The page inside the app's web view.
import { errors } from "../appium.ts";
import { box } from "../geometry.ts";
import { cssToXPath } from "../locators/css.ts";
import { selectXPath } from "../locators/xpath.ts";
import { descendants, escapeMarkup, printAttributes, selfAndDescendants, withAttribute } from "../tree.ts";

export const WEB_STRATEGIES = ["css selector", "xpath", "link text", "partial link text", "tag name"];
const VOID_TAGS = ["meta", "input", "br"];

export function renderPage({ state }) {
  let count = 0;
  const element = (tag, attrs, content = [], widget = {}) => {
    const rect = box(8, 8 + 40 * count, 300, 32);
    const [text, children] = typeof content === "string" ? [content, []] : [undefined, content];
    return { tag, attrs, text, children, rect, key: `page/${count++}`, widget: { shown: rect, ...widget } };
  };
  const submit = () => state.searched = state.search;
  const report = (gesture) => () => state.gesture = gesture;
  const field = { role: "field", id: "search", value: state.search, submit };
  const body = element("body", {}, [
    element("h1", { class: "title large" }, "Help centre", {
      double: report("Double tapped"),
      long: report("Long pressed"),
    }),
    element("input", { id: "search", name: "q", type: "text", placeholder: "Search help" }, [], field),
    element("br", {}),
    element("button", { "data-testid": "search-go" }, "Search", { tap: submit }),
    element("a", { href: "/contact" }, "Contact us", { tap: () => state.searched = "contact" }),
    element("p", { id: "result" }, state.searched === null ? "Ask us anything" : `Results for ${state.searched}`),
  ]);
  const head = element("head", {}, [element("meta", { charset: "utf-8" }), element("title", {}, "Help")]);
  return element("html", { lang: "en" }, [head, body]);
}

/** Prints HTML, not XML: void tags are not closed, and text typed into a field does not appear. */
export function printHtml({ tag, attrs, text = "", children }) {
  const start = `<${tag}${printAttributes(attrs)}>`;
  return VOID_TAGS.includes(tag) ? start : `${start}${escapeMarkup(text)}${children.map(printHtml).join("")}</${tag}>`;
}

export function matchWeb({ using, value, root, scope }) {
  const pool = scope ? descendants(scope) : selfAndDescendants(root);
  if (using === "id" || using === "name") return withAttribute(pool, using, value);
  if (using === "class name") return pool.filter(({ attrs }) => attrs.class?.split(" ").includes(value));
  if (using.endsWith("link text")) {
    return pool.filter(({ tag, text }) =>
      tag === "a" && (using === "link text" ? text === value : text.includes(value))
    );
  }
  try {
    if (using === "xpath") return selectXPath(root, value, { scope });
    return selectXPath(root, cssToXPath(value)).filter((node) => pool.includes(node));
  } catch (error) {
    throw new errors.InvalidSelectorError(`invalid selector: ${error.message}`);
  }
}
