import { parseScreen } from "../../lib/screen/parse.ts";
import { lintScreen } from "../../lib/audit/lint.ts";
import { assertEquals } from "../support/assert.ts";
import { android, ios } from "./support.ts";

const flawsOf = (source) =>
  lintScreen(parseScreen(source)).map(({ code, controls }) => `${code} ${controls.map(({ node }) => node)}`);

Deno.test("a control needs a label or a text inside it, and an id or an icon glyph does not count", () => {
  const icon = (id, more) => ({ type: "ImageButton", id, ...more });
  const source = android(
    icon("share"),
    icon("glyph", { text: "\ue001" }),
    icon("back", { desc: "Back" }),
    icon("card", { children: [{ type: "TextView", text: "Tent" }] }),
    { type: "ImageView", id: "decoration" },
  );
  assertEquals(flawsOf(source), ["no_name 2", "no_name 3"]);
  assertEquals(flawsOf(ios(["close_button", ""], ["pay_button", "Pay"])), ["no_name 2"]);
});

Deno.test("an id may repeat in a list's rows, and nowhere else", () => {
  const buttons = ["Tent", "Rope"].map((text) => ({ id: "add", text }));
  const shared = (source) => flawsOf(source).filter((flaw) => flaw.startsWith("shared_id"));
  assertEquals(shared(android(...buttons)), ["shared_id 2,3"]);
  assertEquals(shared(android({ type: "ListView", children: buttons })), []);
});

Deno.test("a control that can be found only by its text has no stable locator", () => {
  assertEquals(flawsOf(android({ id: "pay", text: "Pay" }, { text: "Help" })), ["no_stable_locator 3"]);
});
