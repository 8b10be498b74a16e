import * as fc from "fast-check";
import { XmlDocument } from "libxml2-wasm";
import { find } from "../../../lib/locator/match/xpath/find.ts";
import { assertEquals } from "../../support/assert.ts";
import { runs } from "../../support/fuzz.ts";
import { screenOf } from "./support.ts";

const VALUES = [
  "",
  "a",
  "ab",
  "A",
  " a  b ",
  "it's",
  '"q"',
  `'"`,
  "a\\b",
  "a\nb",
  "😀",
  "a😀b",
  "1",
  "2",
  "10",
  " 2 ",
  "1.5",
];
const value = fc.constantFrom(...VALUES);
const tag = fc.constantFrom("a", "b", "div");
const pick = fc.constantFrom;
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => typeof part === "string" ? fc.constant(part) : part)).map((all) => all.join(""));

function tree(depth) {
  return fc.record({
    tag,
    attrs: fc.dictionary(pick("x", "y"), value),
    children: depth === 0 ? fc.constant([]) : fc.array(tree(depth - 1), { minLength: depth > 2 ? 2 : 0, maxLength: 4 }),
    text: value,
  });
}

function toXml(root, withText) {
  let count = 0;
  const escaped = (text) => text.replace(/["&<\n]/g, (character) => `&#${character.charCodeAt(0)};`);
  const write = ({ tag, attrs, children, text }) =>
    `<${tag} k="${count++}"${Object.entries(attrs).map(([name, value]) => ` ${name}="${escaped(value)}"`).join("")}>` +
    `${withText ? escaped(text) : ""}${children.map(write).join("")}</${tag}>`;
  return write(root);
}

const literal = value.map((text) =>
  !text.includes("'") ? `'${text}'` : !text.includes('"') ? `"${text}"` : `concat("'", '"')`
);
const AXES = "ancestor ancestor-or-self descendant descendant-or-self following following-sibling parent preceding " +
  "preceding-sibling self";
const axis = fc.oneof(fc.constant(""), pick(...AXES.split(" ").map((name) => `${name}::`)));
const attribute = pick("@x", "@y", "@*");
const comparison = pick("=", "=", "!=", "<", "<=", ">", ">=");
const position = pick("1", "1", "2", "3", "last()", "last()-1", "position()>1", "position() mod 2=0", "1.5", "0");

function grammar(depth) {
  const inner = depth > 0 ? grammar(depth - 1) : undefined;
  const filter = joined("[", inner ? fc.oneof(position, inner.test) : position, "]");
  const filters = fc.oneof(fc.constant(""), filter, fc.oneof(fc.constant(""), joined(filter, filter)));
  const step = fc.oneof(
    { weight: 6, arbitrary: joined(axis, fc.oneof(tag, pick("*", "*", "node()")), filters) },
    pick("..", "."),
  );
  const path = fc.oneof(step, joined(step, pick("/", "/", "//"), step));
  const nodes = fc.oneof(attribute, attribute, path, joined(path, "/", attribute), pick("//a/@x", "../*", "text()"));
  const string = fc.oneof(
    literal,
    nodes,
    joined(pick("normalize-space(", "string(", "name(", "local-name("), nodes, ")"),
    joined(pick("concat(", "substring-before(", "substring-after("), nodes, ",", literal, ")"),
    joined("substring(", nodes, pick(",2)", ",1,2)", ",0,2)", ",1.5,1.5)", ",0 div 0)", ",-1,1 div 0)")),
    joined("translate(", nodes, ",", literal, ",", literal, ")"),
  );
  const number = fc.oneof(
    pick("0", "1", "2", "10"),
    joined(pick("count(", "sum(", "string-length(", "number(", "floor(", "ceiling(", "round(", "-("), nodes, ")"),
    joined(attribute, pick(" + ", " - ", " * ", " div ", " mod "), pick("2", "0", "@y")),
  );
  const operand = fc.oneof(string, string, number, pick("true()", "false()"));
  const simple = fc.oneof(
    nodes,
    joined(nodes, comparison, literal),
    joined(operand, comparison, operand),
    joined(pick("contains(", "starts-with("), string, ",", string, ")"),
  );
  const test = fc.oneof(
    simple,
    simple,
    joined(pick("not(", "boolean("), simple, ")"),
    joined("(", simple, pick(") and ", ") or "), simple),
  );
  return { path, filter, test };
}

const { path, filter, test } = grammar(1);
const query = fc.oneof(
  joined("//*[", test, "]"),
  joined(pick("//", "/*/", "//*/", "//b/", "//@x/../"), path),
  joined("(//", path, ")", filter),
  joined("(//", path, " | //", path, ")/", path),
);

for (const withText of [false, true]) {
  Deno.test(`XPath equals libxml2 on generated trees ${withText ? "with" : "without"} text`, () => {
    const property = fc.property(tree(3), fc.array(query, { minLength: 10, maxLength: 10 }), (root, queries) => {
      const source = toXml(root, withText);
      const screen = screenOf(source);
      using document = XmlDocument.fromString(source);
      for (const each of queries) {
        const elements = `(${each})/self::*`;
        const expected = document.find(elements).map((element) => element.attr("k").value);
        assertEquals(find(elements, screen).map((element) => element.attrs.k), expected, `${each} on ${source}`);
      }
    });
    fc.assert(property, { ...runs(150), endOnFailure: true });
  });
}
