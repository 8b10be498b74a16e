// A locator that the code builds is read exactly as the client would receive it, or else it is dynamic.
import { assert, assertEquals } from "../support/assert.ts";
import { suiteFrom } from "./support.ts";

const DYNAMIC = "<dynamic>";

async function readValues(files) {
  const { locators } = await suiteFrom(files);
  return locators.map(({ locator, isDynamic }) => isDynamic ? DYNAMIC : locator.value);
}

/** For each language, a file that runs `statements` and then finds the id `expression`. */
const WRAPPERS = {
  java: (expression, statements) => `class A { void run() { ${statements} By.id(${expression}); } }`,
  kt: (expression, statements) => `fun run() {\n${statements}\nBy.id(${expression})\n}\n`,
  cs: (expression, statements) => `class A { void Run() { ${statements} By.Id(${expression}); } }`,
  py: (expression, statements) => `${statements}\nfind_element(By.ID, ${expression})`,
  js: (expression, statements) => `${statements}\nfindElement("id", ${expression});`,
  rb: (expression, statements) => `${statements}\nfind_element(:id, ${expression})`,
  robot: (expression, statements) => `*** Test Cases ***\nRun\n    ${statements}\n    Click Element    ${expression}`,
};

/** A case is the language, the expression, the expected value or values, and the statements that come first. */
function folds(title, cases) {
  Deno.test(title, async () => {
    for (const [language, expression, expected, statements = ""] of cases) {
      const values = await readValues({ [`a.${language}`]: WRAPPERS[language](expression, statements) });
      assertEquals(values, [expected].flat(), `${language}: ${statements} ${expression} gave ${values}`);
    }
  });
}

const raw = String.raw;

folds("a replacement follows its language's rules for patterns, escapes and the first match", [
  ["java", raw`"it's".replaceAll("'", "\\\\'")`, raw`it\'s`],
  ["java", raw`"it's".replace("'", "\\\\'")`, raw`it\\'s`],
  ["java", raw`"a.b.c".replaceAll("\\.", "_")`, "a_b_c"],
  ["java", `"a b c".replaceFirst(" ", "_")`, "a_b c"],
  ["java", `"a b c".replace(' ', '_')`, "a_b_c"],
  ["kt", `"a.b.c".replaceFirst(".", "_")`, "a_b.c"],
  ["cs", `"a b c".Replace(" ", "$&")`, "a$&b$&c"],
  ["py", raw`"a b c".replace(" ", "\\")`, raw`a\b\c`],
  ["js", `"a b c".replace(" ", "_")`, "a_b c"],
  ["js", `"a b c".replaceAll(" ", "$$")`, "a$b$c"],
  ["rb", `"a b c".sub(" ", "_")`, "a_b c"],
  ["rb", raw`"it's".gsub("'", "\\\\'")`, raw`it\'s`],
  ["rb", "x", "a_b_c", 'x = "a b c"\nx.gsub!(" ", "_")'],
  ["robot", "${x}", "row_a", "${x}=    Replace String    row_NAME    NAME    a"],
]);

Deno.test("a helper that escapes its argument is worked out for each caller", async () => {
  const code = raw`class A {
    String escape(String text) { return text.replaceAll("'", "\\\\'"); }
    By row(String label) { return AppiumBy.iOSNsPredicateString("name == '" + escape(label) + "'"); }
    void run() { row("Ada's"); row("Bob"); }
  }`;
  assertEquals(await readValues({ "A.java": code }), [raw`name == 'Ada\'s'`, "name == 'Bob'"]);
});

folds("a replacement that is more than plain text is dynamic", [
  ["java", `"a.b".replaceAll(".", "_")`, DYNAMIC],
  ["java", raw`"a  b".replaceAll("\\s", "_")`, DYNAMIC],
  ["java", `"ab".replaceAll("a", "$0$0")`, DYNAMIC],
  ["kt", `"ab".replace(Regex("a"), "c")`, DYNAMIC],
  ["js", `"ab".replace("a", "$&$&")`, DYNAMIC],
  ["js", `"ab".replace(/a/g, "c")`, DYNAMIC],
  ["rb", raw`"it's".gsub("'", "\\'")`, DYNAMIC],
  ["py", `"a b c".replace(" ", "_", 1)`, DYNAMIC],
  ["py", `("xa" + "by").replace("ab", "_")`, DYNAMIC],
]);

folds("a format string has the fields of its own style, and no others", [
  ["java", `String.format("%s is 5%% off", "tea")`, "tea is 5% off"],
  ["java", `String.format("%2$s_%1$d", 1, "row")`, "row_1"],
  ["java", `MessageFormat.format("it''s {0}", "tea")`, "it's tea"],
  ["kt", `"row_%d".format(2)`, "row_2"],
  ["cs", `string.Format("{0} 5%% {{", "tea")`, "tea 5%% {"],
  ["py", `"{} 5%% }}".format("tea")`, "tea 5%% }"],
  ["py", `"%(a)s 5%%" % {"a": "tea"}`, "tea 5%"],
  ["rb", `format("%<a>s_%<b>d", a: "row", b: 2)`, "row_2"],
  ["robot", "${x}", "row_a", "${x}=    Format String    row_{}    a"],
  ["java", `String.format("row_%02d", 1)`, DYNAMIC],
  ["java", `String.format("row_%S", "a")`, DYNAMIC],
  ["java", `String.format("row_{0}", "a")`, DYNAMIC],
  ["java", `MessageFormat.format("it's {0}", "tea")`, DYNAMIC],
  ["cs", `string.Format("row_{0:D2}", 1)`, DYNAMIC],
  ["py", `"row_{!r}".format("a")`, DYNAMIC],
  ["py", `"row_{1}".format(*rest, "a")`, DYNAMIC],
  ["py", `format(1, "02")`, DYNAMIC],
]);

folds("numbers are added, and only plain integers are printed", [
  ["java", `"row_" + (i + 1)`, "row_3", "int i = 2;"],
  ["java", `"row_" + i + 1`, "row_21", "int i = 2;"],
  ["js", "`row_${i + 1}`", "row_3", "const i = 2;"],
  ["py", `f"row_{i}{i}"`, "row_22", "i = 2"],
  ["java", `"row_" + 5 % 2`, DYNAMIC],
  ["js", `"row_" + 0x10`, DYNAMIC],
  ["py", `f"row_{1_000}"`, DYNAMIC],
]);

folds("a method that changes a string is worked out, or makes it dynamic", [
  ["java", `" pay ".trim()`, "pay"],
  ["py", `(" a" + " b ").strip()`, "a b"],
  ["java", `APP.concat("pay")`, "shop:id/pay", 'String APP = "shop:id/";'],
  ["robot", "${x}", "shop:id/pay", "${x}=    Catenate    SEPARATOR=    shop:id/    pay"],
  ["py", `"/pay/".strip("/")`, DYNAMIC],
  ["js", `"shop:id/PAY".toLowerCase()`, DYNAMIC],
  ["cs", `DateTime.Now.ToString("MMMM")`, DYNAMIC],
  ["java", `Key.valueOf("PAY")`, DYNAMIC],
  ["robot", "row_%{ROW=1}", DYNAMIC],
  ["js", "process.env.pay", DYNAMIC, 'const other = { pay: "unrelated" };'],
]);

folds("a variable that is changed has its new value, and is dynamic when a loop changes it", [
  ["py", "x", "shop:id/ab", 'x = "shop:id/a"\nx += "b"'],
  ["rb", "x", "shop:id/ab", 'x = "shop:id/a"\nx << "b"'],
  ["py", "x", DYNAMIC, 'x = "shop:id/a"\nwhile more():\n  x += "b"'],
  ["py", "x", DYNAMIC, 'x = "shop:id/a"\nfor each in rows:\n  x = x + "b"'],
  ["java", '"row_" + i', DYNAMIC, "for (int i = 0; i < n; i++)"],
  ["cs", '"row_" + i', DYNAMIC, "for (int i = 0; i < n; i++)"],
  ["js", '"row_" + i', DYNAMIC, "for (let i = 0; i < n; i++)"],
  ["kt", '"row_$i"', DYNAMIC, "var i = 0\nwhile (more()) { i++ }"],
]);

Deno.test("a counter that a loop raises after the find is dynamic", async () => {
  assertEquals(await readValues({ "a.py": 'i = 1\nwhile more():\n  (By.ID, f"row_{i}")\n  i += 1' }), [DYNAMIC]);
});

Deno.test("a value that other code assigns is one of a variable's values", async () => {
  const member = 'class Config:\n  APP = "shop"\nConfig.APP = "beta"\n(By.ID, Config.APP)';
  assertEquals(await readValues({ "a.py": member }), ["shop", "beta"]);
  const global = 'APP = "shop"\ndef use_beta():\n  global APP\n  APP = "beta"\ndef run(): (By.ID, APP)';
  assertEquals(await readValues({ "a.py": global }), ["shop", "beta"]);
});

folds("two uses of one variable or condition take the same branch", [
  ["py", 'f"{x}_{x}"', ["a_a", "b_b"], 'x = "a" if flag else "b"'],
  ["py", "x", ["a", "ab", "ac", "abc"], 'x = "a"\nif big: x += "b"\nif wide: x += "c"'],
  ["js", '(big ? "a" : "b") + (big ? "c" : "d")', ["ac", "bd"]],
  ["js", '(big ? "a" : "b") + (wide ? "c" : "d")', ["ac", "bc", "ad", "bd"]],
]);

folds("a value built from null is dynamic", [
  ["py", 'f"row_{x}"', DYNAMIC, "x = None"],
  ["py", '"row_" + x.label', DYNAMIC, 'x = None\nOTHER = {"label": "unrelated"}'],
  ["py", '"row_" + x["label"]', DYNAMIC, 'x = None\nOTHER = {"label": "unrelated"}'],
  ["java", '"row_" + x.label', DYNAMIC, 'class B { String label = "unrelated"; } Row x = null;'],
  ["kt", '"row_" + x.label', DYNAMIC, 'class B { val label = "unrelated" }\nval x = null'],
  ["cs", '"row_" + x', DYNAMIC, "string x = null;"],
  ["js", '"row_" + x.label', DYNAMIC, 'let x = undefined, other = { label: "unrelated" };'],
  ["rb", '"row_#{x[:label]}"', DYNAMIC, 'x = nil\nOTHER = { label: "unrelated" }'],
  ["robot", "row_${None}", DYNAMIC],
]);

Deno.test("a template that is filled in with null is dynamic, even if no find is seen to use it", async () => {
  assertEquals(await readValues({ "a.py": `ROW = "//*[@text='NAME']"\npress(ROW.replace("NAME", None))` }), [DYNAMIC]);
});

Deno.test("a helper's test for a null argument is decided for each call", async () => {
  const helper = (test) =>
    `def row(name=None):\n  return (By.ID, "row_" + name if ${test} else "row" + name)\nrow("a")`;
  for (const test of ["name", "name is not None", "name != None", "not name is None"]) {
    assertEquals(await readValues({ "a.py": helper(test) }), ["row_a"], test);
  }
  const fallback = 'const row = (name, end) => $(`~${name}${end ?? ""}`);\nrow("a", null);';
  assertEquals(await readValues({ "a.js": fallback }), ["a"]);
});

Deno.test("a string that is only ever appended is no locator", async () => {
  const cases = {
    "a.py": 'LABEL = "//android.widget.TextView"\npress(row() + LABEL)',
    "b.py": 'def child(end): press(f"{row()}{end}")\nchild("//android.widget.TextView")',
    "c.py": 'ENDS = {"label": "//android.widget.TextView"}\npress(row() + ENDS["label"])',
    "a.java": 'class A { String LABEL = "/XCUIElementTypeOther[2]"; void run() { path.append(LABEL); } }',
    "a.kt": 'const val LABEL = "//android.widget.TextView"\nfun run() { press("${row()}$LABEL") }\n',
    "a.cs": 'class A { const string Label = "//Text[@Name]"; void Run() { path += Label; } }',
    "a.js": 'const label = big ? "//a[1]" : "//b[1]";\npress(row() + label);',
    "a.rb": 'LABEL = "//android.widget.TextView"\npress("#{row}#{LABEL}")',
    "a.robot": "*** Variables ***\n${LABEL}    //a[1]\n*** Test Cases ***\nRun\n    Press    ${row}${LABEL}",
  };
  for (const [name, text] of Object.entries(cases)) assertEquals(await readValues({ [name]: text }), [], name);
});

Deno.test("a string that is also used whole, or only logged, is a locator", async () => {
  for (const uses of ["press(row() + LABEL)\npress(LABEL)", 'print("Pressing " + LABEL)']) {
    assertEquals(await readValues({ "a.py": `LABEL = "//a[1]"\n${uses}` }), ["//a[1]"], uses);
  }
});

Deno.test("a string that doubles forty times is refused, and the other locators are read", async () => {
  const doublings = [(x) => `${x} + ${x}`, (x) => `"%s%s" % (${x}, ${x})`, (x) => `${x}.replace("a", ${x})`];
  for (const double of doublings) {
    const constants = Array.from({ length: 40 }, (_, i) => `A${i + 1} = ${double(`A${i}`)}`);
    const text = ['A0 = "//aa"', ...constants, "(By.ID, A40)", '(By.ID, "pay")'].join("\n");
    const { locators, notices } = await suiteFrom({ "a.py": text });
    assertEquals(locators.map(({ isDynamic }) => isDynamic), [true, false]);
    assert(locators[0].locator.value.length < 100);
    assertEquals(notices.map(({ path }) => path), ["a.py"]);
  }
});

Deno.test("a piece whose text differs from its literal is marked, so that a patch does not overwrite it", async () => {
  const { locators: [{ finds: [{ pieces }] }] } = await suiteFrom({ "a.py": '(By.ID, " a".strip() + "b".strip())' });
  assertEquals(pieces.map(({ text, isPartOfLiteral = false }) => [text, isPartOfLiteral]), [["a", true], ["b", false]]);
});
