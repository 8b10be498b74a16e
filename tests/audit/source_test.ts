import * as fc from "fast-check";
import { SourceFile } from "../../lib/audit/source.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";
import { runs } from "../support/fuzz.ts";
import { utf16 } from "../support/tools.ts";
import { SAMPLES } from "./code_samples.ts";
import { audited, suiteFrom, UPDATE } from "./support.ts";

const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

const utf8 = (text) => new TextEncoder().encode(text);

const SAVED_FORMS = {
  "a byte order mark": (text) => utf8(`\ufeff${text}`),
  "CRLF": (text) => utf8(text.replaceAll("\n", "\r\n")),
  "UTF-16 and CRLF": (text) => new Uint8Array(utf16(text.replaceAll("\n", "\r\n"))),
  "big-endian UTF-16": (text) => new Uint8Array(utf16(text, { bigEndian: true })),
  "a comment in Latin-1": (text, name) =>
    latin1(`${text}\n${/\.(java|kt|cs|js|ts|json)$/.test(name) ? "//" : "#"} café`),
};

Deno.test("a file in any language reads the same however it was saved, and gives its bytes back", async () => {
  for (const [name, sample] of Object.entries(SAMPLES)) {
    const read = async (content) => {
      const { locators, modules: [{ source, errorAt }] } = await suiteFrom({ [name]: content });
      return {
        locators: locators.map(({ locator }) => locator),
        isValid: errorAt === undefined,
        bytes: new Uint8Array(source.bytes),
      };
    };
    const clean = await read(sample);
    for (const [form, save] of Object.entries(SAVED_FORMS)) {
      const bytes = save(sample, name);
      assertEquals(await read(bytes), { ...clean, bytes }, `${name} with ${form}`);
    }
  }
});

Deno.test("an edit keeps all the bytes around it, whatever they are", async () => {
  const around = fc.uint8Array({ maxLength: 30 });
  const file = (before, value, after) => Uint8Array.from([35, ...before, ...latin1(`"<${value}>"`), ...after]);
  const property = fc.property(around, around, (before, after) => {
    const source = SourceFile.fromBytes("a.py", file(before, "pay", after));
    assertEquals(source.withText(source.text.replace("<pay>", "<checkout>")).bytes, file(before, "checkout", after));
  });
  await fc.assert(property, runs(300));
});

Deno.test("a file is never written without the bytes that could not be decoded", () => {
  const source = SourceFile.fromBytes("a.py", latin1("# café, thé"));
  assertThrows(() => source.withText(source.text.slice(0, -1)).bytes);
});

Deno.test("a locator with bytes that are not UTF-8 is dynamic, and a note names the cause", async () => {
  const { statuses, notices } = await audited({ ...UPDATE, "a.py": latin1('(By.ID, "café")\n(By.ID, "pay")') });
  assertEquals([statuses, notices], [["dynamic", "broken"], ["unknown_encoding a.py"]]);
});

Deno.test("UTF-16 that is cut short, or has no byte order mark, gets a note and no patch", async () => {
  const text = '(By.ID, "pay")';
  const { patched, notices } = await audited({
    ...UPDATE,
    "cut.py": new Uint8Array(utf16(`${text}\n`)).slice(0, -1),
    "unmarked.py": new Uint8Array(utf16(text, { bom: false })),
  });
  assertEquals([patched, notices.slice(0, 2)], [{}, ["unreadable cut.py", "unknown_encoding unmarked.py"]]);
});
