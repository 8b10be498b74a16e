// Every strategy, with values that some language or client could misread.
import { WIRE_NAMES } from "../../../lib/core/locator.ts";

const AWKWARD = [
  "login",
  `l'offre "Pro"`,
  `say "hi"`,
  "it's",
  "C:\\new\\table\\",
  "\\u0022 \\u000a \\\\u0041 \\N{DASH} \\x41",
  "\\\ue000\\\n",
  "Total\u00a0:  12\n EUR\r\n\t.",
  " padded ",
  "three   spaces",
  "\u00001\u0007f\u001b\u007f\u0085\u2028\u2029.",
  "\u202eabc\u202c\u200b\u200d\u00ad\ufeff\u3164.",
  "\ue88a\u{f0001}",
  "👩‍👩‍👧 ❤️ 🙂1",
  "é e\u0301 漢字 שלום \ufffd",
  '#{exit} #$0 #@a \\#{b} "#{c}"\n.',
  "#{exit}",
  "${HOME} @{a} &{b} %{c} *{d} \\${e} $${f `g`",
  "# a | b ... c=d=",
  "logo.png",
  "line\nlogo.PNG",
  "id:x",
  "=x",
  "~x",
  "//a[@b='c']",
  "(//a)[1]",
  "*[1]",
  "#main",
  "#logo.svg",
  ".row",
  "a=b",
  "<b>",
  '[name="q"]',
  '[data-testid="pay"]',
  '[data-x="<b>"]',
  "android.widget.Button",
  "uiaView",
  "aria/x",
  ">>>x",
];
export const HALF_EMOJI = "cut \ud83d";

/** Makes seeded random values from the characters that some language treats specially. */
function randomValues(count) {
  const pieces = [..."\\\\\"'#${}@&%*=  \n\tunx0\u00a0\ue000é🙂"];
  let seed = 7;
  const next = () => pieces[(seed = seed * 48271 % 2147483647) % pieces.length];
  return Array.from({ length: count }, () => `a${Array.from({ length: 8 }, next).join("")}`);
}

export const LOCATORS = [
  ...Object.values(WIRE_NAMES).flatMap((using) => AWKWARD.map((value) => ({ using, value }))),
  ...[HALF_EMOJI, ...randomValues(400)].map((value) => ({ using: "accessibility id", value })),
];
