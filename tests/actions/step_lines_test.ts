import * as fc from "fast-check";
import { LineError, parseLine, printLine } from "../../lib/actions/steps/lines.ts";
import { Secret } from "../../lib/session/history/command.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { damaged, runs } from "../support/fuzz.ts";

const LINES = [
  ['tap "Sign in"', { action: "tap", gesture: "tap", target: "Sign in" }],
  ['long_press "~map" at "0.9,0.5" force', {
    action: "tap",
    gesture: "long",
    target: "~map",
    at: "0.9,0.5",
    force: true,
  }],
  [`double_tap 'xpath=//*[@text="a\\b"]'`, { action: "tap", gesture: "double", target: 'xpath=//*[@text="a\\b"]' }],
  ['type "id=a" "1\\n2" append submit', { action: "type", target: "id=a", text: "1\n2", append: true, submit: true }],
  ['type "id=a" "55" shows "(55)"', { action: "type", target: "id=a", text: "55", shows: "(55)" }],
  ['type ""', { action: "type", text: "" }],
  ['type "id=a" $SECRET_2', { action: "type", target: "id=a", text: new Secret(2) }],
  ['type "id=a" "$SECRET_2 # submit"', { action: "type", target: "id=a", text: "$SECRET_2 # submit" }],
  ["swipe left", { action: "gesture", kind: "swipe", direction: "left" }],
  ['drag "A" to "B"', { action: "gesture", kind: "drag", target: "A", to: "B" }],
  ['pinch_close "map"', { action: "gesture", kind: "pinch_close", target: "map" }],
  ['scroll "id=list" up until "Tent"', { action: "scroll", target: "id=list", direction: "up", until: "Tent" }],
  ['wait "~a" absent text "b" timeout 20', {
    action: "wait",
    target: "~a",
    state: "absent",
    text: "b",
    timeout_seconds: 20,
  }],
  ["back unchanged_ok", { action: "back", unchangedOk: true }],
  ['press_key "enter"', { action: "control", name: "press_key", value: "enter" }],
  ["hide_keyboard", { action: "control", name: "hide_keyboard" }],
];

Deno.test("each kind of line is read, and printed back as it was", () => {
  for (const [line, request] of LINES) {
    assertEquals(parseLine(line), request);
    assertEquals(printLine(request), line);
  }
});

Deno.test("a line may have a ref, a comment, spare spaces, and a real line break inside quotes", () => {
  assertEquals(parseLine('  Type  e4 "a\n\tb"  # it\'s "mine\n'), { action: "type", target: "e4", text: "a\n\tb" });
  assertEquals([parseLine(""), parseLine(" # tap e4")], [undefined, undefined]);
});

function faultIn(line) {
  try {
    parseLine(line);
  } catch (error) {
    assert(error instanceof LineError, `${line}: ${error}`);
    return error.fault.code;
  }
}

Deno.test("a line that could mean something else is refused", () => {
  const faults = {
    unknown_verb: ['click "Go"', '"tap" e4', "constructor", 'execute "mobile: shell"'],
    incomplete: ["tap", "tap Sign in", 'tap " "', "type e4", "type e4 Ada", "swipe e4", "drag e4", "drag e4 up to e5"],
    unexpected: ['tap "Sign" "in"', 'type "Name" Ada', "back e4", "tap e4 toString", "rotate landscape"],
    repeated: ["scroll up down", "wait e4 absent checked"],
    open_quote: ['tap "Go', 'type e4 "C:\\"'],
    bad_escape: ['type e4 "C:\\dir"', 'type e4 "say "hi""', "type 'it''s'"],
    line_break: ["tap e4\nforce", "tap e4 # first\ntap e5"],
    too_long: [`wait e4 text "${"a".repeat(1001)}"`],
  };
  for (const [code, lines] of Object.entries(faults)) for (const line of lines) assertEquals(faultIn(line), code, line);
});

const awkwardText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(..."\"'\\\n\r\t #$un0\u2028\0", "\ud83d", "e4", " submit", "$SECRET_1") }),
);

Deno.test("any text is printed on one line, and read back unchanged", () => {
  fc.assert(
    fc.property(awkwardText, awkwardText, (text, other) => {
      const target = `id=${other}`;
      for (
        const request of [
          { action: "type", target, text, shows: other },
          { action: "wait", target, text },
          { action: "control", name: "set_clipboard", value: text },
        ]
      ) {
        const line = printLine(request);
        assert(!/[\n\r\u2028\u2029]/.test(line));
        assertEquals(parseLine(`${line}  # 1`), request);
      }
    }),
    runs(500),
  );
});

Deno.test("a damaged line is read or refused, and never crashes the reader", () => {
  fc.assert(fc.property(fc.oneof(...LINES.map(([line]) => damaged(line))), (line) => void faultIn(line)), runs(500));
});
