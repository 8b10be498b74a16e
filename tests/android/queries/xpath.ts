// XPaths in the styles that people write by hand, typos included.
import * as fc from "fast-check";
import { asPattern, FLAGS, join, pick, pickName, pickPart, rarely, withMistakes } from "./pieces.ts";

function quoted(value) {
  const quotes = ["'", '"'].filter((quote) => !value.includes(quote));
  if (quotes.length) return pick(...quotes.map((quote) => quote + value + quote));
  return pick(`concat('${value.split("'").join(`', "'", '`)}')`, `'${value.replaceAll("'", "''")}'`);
}

const equals = rarely(4, pick("="), pick(" = ", " =", "  =  "));
const position = rarely(6, pick(1, 2, 3, "last()"), pick(0, "last()-1", "position()<3", "position()=2", "'1'"));

function nameTest(node) {
  return pickName(node).chain(([name, value]) => {
    const [whole, part] = [withMistakes(value).chain(quoted), pickPart(value).chain(quoted)];
    return rarely(
      3,
      join`@${name}${equals}${whole}`,
      join`contains(@${name},${pick("", " ")}${part})`,
      join`${pick("contains", "starts-with", "ends-with")}(@${name}, ${part})`,
      fc.oneof(
        join`normalize-space(@${name})=${whole}`,
        join`lower-case(@${name})=${quoted(value.toLowerCase())}`,
        join`contains(translate(@${name}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz'), ${part})`,
        join`matches(@${name}, ${asPattern(value).chain(quoted)}${pick("", "", ", 'i'")})`,
        join`@${name}!=${whole}`,
        join`@${name}=(${whole}, 'Zeppelin')`,
        join`substring-after(@${name}, '/')=${quoted(value.split("/").at(-1))}`,
        join`string-length(@${name})${pick(">", "=", "<")}${pick(0, 3, value.length)}`,
        join`${pick("@*", `attribute::${name}`, "@name", "@label", "@id", name)}=${whole}`,
      ),
      // Habits from the web, where an element's text is its content.
      fc.oneof(
        join`${pick("text()", ".", "normalize-space()", "normalize-space(.)", "normalize-space(text())")}=${whole}`,
        join`contains(${pick("text()", ".", `*/@${name}`, `.//@${name}`)}, ${part})`,
        join`contains(@${name}, ${part} or 'x')`,
        pick("text()", "not(text())", ".=''", "node()", "not(node())", "normalize-space()=''", "count(node())>1"),
      ),
    );
  });
}

function stateTest({ attrs }) {
  return pick(...FLAGS).chain((flag) =>
    rarely(
      3,
      join`@${flag}${equals}${quoted(attrs[flag] ?? "true")}`,
      join`@index${pick("=", "=", ">", "<=")}${pick(attrs.index, `'${attrs.index}'`, "'10'")}`,
      join`@${flag}${pick("", "=true()", "=true", "='True'", "=1", "=false()")}`,
      join`@${pick("class", "bounds", "package").chain((name) => join`${name}=${quoted(attrs[name] ?? "")}`)}`,
      pick("@text", "@text=''", "@text!=''", "not(@content-desc)", "@text=12", "number(@text)>7", "@displayed='true'"),
      pick("*", "not(*)", "count(*)=2", "count(*)>1", `name()='${attrs.class}'`, "contains(local-name(), 'Text')"),
    )
  );
}

function step(node) {
  const test = rarely(4, nameTest(node), stateTest(node));
  const tag = rarely(25, pick("*", node.tag), pick(node.tag.split(".").at(-1), "node()", "node"));
  return rarely(
    3,
    join`${tag}[${test}]`,
    join`${tag}[${test} ${pick("and", "and", "or")} ${stateTest(node)}]`,
    join`${tag}[${test}][${fc.oneof(position, stateTest(node))}]`,
    join`${tag}[${position}]`,
    join`${node.tag}[not(${test})]`,
    pick(node.tag),
  );
}

const AXES = ["following-sibling", "preceding-sibling", "following", "preceding", "ancestor", "parent", "descendant"];

function absolutePath({ tag, parent, attrs }) {
  if (!parent) return `/${tag}`;
  const sameTag = parent.children.filter((sibling) => sibling.tag === tag);
  const place = sameTag.length > 1 ? `[${sameTag.findIndex((sibling) => sibling.attrs === attrs) + 1}]` : "";
  return `${absolutePath(parent)}/${tag}${place}`;
}

/** `node` is the element that the query is meant to find, and `other` is an element near it. */
export function xpathFor(node, other) {
  const [own, near] = [step(node), step(other)];
  const axis = rarely(8, pick(...AXES), pick("child", "self", "ancestor-or-self", "descendant-or-self"));
  const onAxis = join`${axis}::${
    fc.oneof(own, pick("*", node.tag), join`${pick("*", "*", node.tag, "node()")}[${position}]`)
  }`;
  const wellFormed = fc.oneof(
    join`${rarely(8, pick("//"), pick(".//", "", "/", "/hierarchy//", "*//"))}${own}`,
    join`//${near}/${onAxis}`,
    fc.oneof(join`(//${own})[${position}]`, join`//${near}${pick("/", "//", "/../", "/..//", "/../..//")}${own}`),
    fc.oneof(
      join`//${own}${pick("/..", "/../..", "/*", "/*[2]", "/@text", "/text()", "/node()[2]")}`,
      join`//${pick("*", node.parent.tag)}[${pick("", "./", ".//", "descendant::")}${near}]${
        pick("", `//${node.tag}`)
      }`,
      join`//${node.tag}[${axis}::${near}]`,
      join`//${own} | //${near}`,
      join`(//${near}/${axis}::*)[${position}]`,
      pick(absolutePath(node), absolutePath(node).replace("/hierarchy", ""), `/${absolutePath(node)}`),
      join`//*[@scrollable${equals}${quoted("true")}]${fc.oneof(pick(""), join`//${own}`)}`,
    ),
  );
  const typos = [
    [/]$/, ""],
    [/['"]]/, "]"],
    ["=", "=="],
    [" and ", " AND "],
    [" and ", " && "],
    ["@", ""],
    ["*[", "["],
    [/$/, "/"],
  ];
  return rarely(15, wellFormed, fc.tuple(wellFormed, pick(...typos)).map(([query, typo]) => query.replace(...typo)));
}
