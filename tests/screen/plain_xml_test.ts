// The quick reader gives exactly what htmlparser2 gives, or leaves the document to it.
import { join } from "node:path";
import * as fc from "fast-check";
import { readMarkup } from "../../lib/screen/markup.ts";
import { readPlainXml } from "../../lib/screen/plain_xml.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { CORPUS, needsCorpus } from "../support/corpus.ts";
import { damaged, runs } from "../support/fuzz.ts";

const DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>";
const SOURCE = `${DECLARATION}
<hierarchy rotation="0">
  <a.Frame index="0" text="a > b &amp; &#55357;&#56832;&#10;" text="again" constructor="c" __proto__="p">
    <a.Button content-desc="x='1' y=/>" xml:lang="" /><b/>
    <c ></c>
  </a.Frame>
</hierarchy>
<second/>`;

/** The quick reader takes no comment, so one in front sends a document to the library. */
const COMMENT = "<!---->";

function flat({ nodes, unclosed, end }, shift = 0) {
  const rows = nodes.map((node) => ({
    ...node,
    attrs: Object.entries(node.attrs),
    parent: node.parent?.node,
    children: node.children.map(({ node }) => node),
    offset: node.offset - shift,
    endOffset: node.endOffset - shift,
  }));
  return { rows, unclosed, end: end - shift };
}

/** True if the quick reader took the document. */
function compare(text) {
  const quick = readPlainXml(text);
  if (quick) assertEquals(flat(quick), flat(readMarkup(COMMENT + text), COMMENT.length));
  return Boolean(quick);
}

Deno.test("plain XML is read as the library reads it", () => {
  assert(compare(SOURCE));
  assert(compare(`${DECLARATION}<a/>`));
  assertEquals(readPlainXml(SOURCE).nodes[1].attrs.text, "a > b & 😀\n");
  assertEquals(readPlainXml(COMMENT + SOURCE), undefined);
});

Deno.test("anything else is left to the library", () => {
  const others = ["", "<a>", "</a>", "<a></b>", "<a>text</a>", "<a b='c'/>", "<a b/>", '<a b="c\nd"/>', "<a><b></a>"];
  assertEquals(others.filter(readPlainXml), []);
});

Deno.test("damaged XML is read as the library reads it, or left to it", () => {
  fc.assert(fc.property(damaged(SOURCE, ["<d/>", ' e="f"', "</c>", "&lt;"]), (text) => void compare(text)), runs(2000));
});

Deno.test("real sources are read alike by both, and most by the quick reader", needsCorpus, () => {
  for (const name of ["android", "android-dump", "ios", "windows"]) {
    const files = [...Deno.readDirSync(join(CORPUS, name))].filter((file) => file.name.endsWith(".xml"));
    const taken = files.filter((file) => compare(Deno.readTextFileSync(join(CORPUS, name, file.name))));
    assert(taken.length > files.length / 2, `${name}: ${taken.length} of ${files.length}`);
  }
});
