// Tests on page sources from real apps. They are skipped when the corpus is not present.
import { join } from "node:path";
import { assert, assertEquals, assertMatch, assertRejects } from "./support/assert.ts";
import { UserError } from "../lib/core/errors.ts";
import { diffLines } from "../lib/report/text/screen/diff.ts";
import { noticeLines } from "../lib/report/text/screen/notices.ts";
import { renderTree } from "../lib/report/text/screen/tree.ts";
import { diffScreens, isChange } from "../lib/screen/diff.ts";
import { visibleOutline } from "../lib/screen/outline.ts";
import { RefRegistry } from "../lib/screen/refs.ts";
import { readScreenFile } from "../lib/session/saved.ts";
import { CORPUS, needsCorpus } from "./support/corpus.ts";
import { startTools } from "./support/tools.ts";

const read = (name) => readScreenFile(join(CORPUS, name));

Deno.test("malformed and unusual files are read, each with the right notice", needsCorpus, async () => {
  const notices = {
    "chickfila-restaurant-list": /^$/,
    "chickfila-restaurant-map": /^$/,
    "wikipedia-explore": /only the first document/,
    "financeanalyzer-main": /only the first document/,
    "cnn-settings": /incomplete/,
    "xuebajun-home": /encoding/,
  };
  for (const [name, notice] of Object.entries(notices)) {
    const screen = await read(`odd/${name}.xml`);
    assertMatch(noticeLines(screen).join(), notice);
    assert(renderTree(new RefRegistry().view(screen)).lines.length >= 8, name);
  }
  await assertRejects(() => read("odd/pingan-home-uiautomation.xml"), UserError, "UIAutomation format");
});

Deno.test(
  "each changed pair of screens gets a short diff, and no screen differs from itself",
  needsCorpus,
  async () => {
    const rows = Deno.readTextFileSync(join(CORPUS, "PAIRS.tsv")).trim().split("\n").map((line) => line.split("\t"));
    const changed = rows.filter(([, , relation]) => relation === "changed");
    assert(changed.length >= 10);
    for (const [first, second] of changed) {
      const book = new RefRegistry();
      const [before, after, again] = [await read(first), await read(second), await read(second)].map((screen) =>
        book.view(screen)
      );
      assertEquals([isChange(diffScreens(before, after)), isChange(diffScreens(after, again))], [true, false], second);
      assert(diffLines(diffScreens(before, after)).length <= 35, second);
    }
  },
);

Deno.test(
  "a screenshot named .png that holds JPEG bytes is served under the type of its bytes",
  needsCorpus,
  async () => {
    await using tools = startTools({ flags: { screens: CORPUS } });
    await tools.ok("connect_to_session", { saved: "ios/springboard-notification-alert" });
    const { image } = await tools.call("screenshot", { annotate: true });
    assertEquals(image.mimeType, image.data.startsWith("iVBOR") ? "image/png" : "image/jpeg");
  },
);

Deno.test("on a second read of any screen, each ref leads to the same node", needsCorpus, async () => {
  for (const folder of ["android", "android-dump", "ios", "windows"]) {
    for (const { name } of [...Deno.readDirSync(join(CORPUS, folder))].filter(({ name }) => name.endsWith(".xml"))) {
      const book = new RefRegistry();
      const [first, again] = [book.view(await read(join(folder, name))), book.view(await read(join(folder, name)))];
      const listed = visibleOutline(first.screen).entries.map(({ element }) => element);
      assertEquals(
        listed.map((element) => again.elementOf(first.refOf(element))?.node),
        listed.map(({ node }) => node),
        name,
      );
    }
  }
});
