// For each language: the forms of its literals, a program that passes them to a fake client, and the commands to
// run it. The program prints one line for each value, with its UTF-16 code units in hexadecimal.
import { join } from "node:path";
import { installed } from "../support/installed.ts";
import { needs } from "../support/needs.ts";
import { ROOT } from "../support/paths.ts";

function needsPrograms(...names) {
  try {
    return needs(names.every((name) => new Deno.Command(name, { args: ["--version"] }).outputSync().success));
  } catch {
    return needs(false);
  }
}

const PYTHON = installed("python-clients", join(ROOT, "tests", "clients", "python", "requirements.txt"));
const KOTLIN = installed("kotlin", join(import.meta.dirname, "kotlin", "pom.xml"));
const KOTLIN_JARS = join(KOTLIN.folder, "*");
const JAVA = ["java", "-XX:TieredStopAtLevel=1"];

const linesFrom = (form) => (literals) => literals.map(form).join("\n");
const PYTHON_SHOW = 'def show(value): print(value.encode("utf-16-be", "surrogatepass").hex())';
const JAVA_SHOW = 'for (char unit : value.toCharArray()) System.out.printf("%04x", (int) unit); System.out.println();';
const JS_SHOW = `const show = (value) =>
  console.log(value.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0")).join(""));`;

const script = (file) => ({
  file,
  literals: ['"~old"', "'~old'", "`~old`", "`${MARK}old`"],
  program: (literals) =>
    `${JS_SHOW}\nconst MARK = "~", $ = (text) => show(text.slice(1));\n${linesFrom((it) => `$(${it});`)(literals)}`,
  commands: [[Deno.execPath(), "run", "--quiet", "--no-config", file]],
});

export const PROGRAMS = {
  Python: {
    file: "main.py",
    literals: ['"old"', "'old'", '"""old"""', "r'old'", 'f"{NONE}old"', 'rf"old"'],
    program: (literals) =>
      `${PYTHON_SHOW}\nNONE = ""\nfind_element_by_id = show\n${
        linesFrom((it) => `find_element_by_id(${it})`)(literals)
      }`,
    commands: [["python3", "-W", "error", "main.py"]],
    needed: needsPrograms("python3"),
  },
  Java: {
    file: "Main.java",
    literals: ['"old"', '"""\n  old"""'],
    program: (literals) =>
      `class Main { public static void main(String[] args) { ${linesFrom((it) => `By.id(${it});`)(literals)} } }
      class By { static void id(String value) { ${JAVA_SHOW} } }`,
    commands: [[...JAVA, "Main.java"]],
    needed: needsPrograms("javac"),
  },
  Kotlin: {
    file: "main.kt",
    literals: ['"old"', '"""old"""', '"${NONE}old"'],
    program: (literals) =>
      `const val NONE = ""
      object By {
        fun id(value: String) = println(value.map { "%04x".format(it.code) }.joinToString(""))
      }
      fun main() {\n${linesFrom((it) => `By.id(${it})`)(literals)}\n}\n`,
    commands: [
      [...JAVA, "-cp", KOTLIN_JARS, "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-nowarn", "-cp"]
        .concat(join(KOTLIN.folder, "kotlin-stdlib-2.0.21.jar"), "main.kt"),
      [...JAVA, "-cp", `.${Deno.build.os === "windows" ? ";" : ":"}${KOTLIN_JARS}`, "MainKt"],
    ],
    needed: KOTLIN.needed,
  },
  JavaScript: script("main.js"),
  TypeScript: script("main.ts"),
  "C#": {
    file: "main.cs",
    literals: ['"old"', '@"old"', '$"{None}old"', '$@"old"'],
    program: (literals) =>
      `class Program { const string None = ""; static void Main() { ${linesFrom((it) => `By.Id(${it});`)(literals)} } }
      class By { public static void Id(string value) {
        foreach (char unit in value) System.Console.Write(((int) unit).ToString("x4"));
        System.Console.WriteLine();
      } }`,
    commands: [["mcs", "-codepage:utf8", "main.cs"], ["mono", "main.exe"]],
    needed: needsPrograms("mcs", "mono"),
  },
  Ruby: {
    file: "main.rb",
    literals: ['"old"', "'old'", "%q(old)", '"#{NONE}old"'],
    program: (literals) =>
      `NONE = ""\ndef find_element(_, value)\n  puts value.encode("UTF-16BE").unpack1("H*")\nend\n` +
      linesFrom((it) => `find_element(:id, ${it})`)(literals),
    commands: [["ruby", "main.rb"]],
    needed: needsPrograms("ruby"),
  },
  Robot: {
    file: "main.robot",
    literals: ["id=old"],
    // AppiumLibrary trims a value.
    values: (value) => `a${value}z`,
    program: (literals) =>
      `*** Settings ***\nLibrary    shown.py\n*** Test Cases ***\nAll\n${
        linesFrom((it) => `    Click Element    ${it}`)(literals)
      }`,
    support: {
      "shown.py": `import sys\ndef click_element(locator, /):
        print(locator[3:].encode("utf-16-be").hex(), file=sys.__stdout__)`,
    },
    commands: [[
      join(PYTHON.folder, "bin", "python"),
      "-m",
      "robot",
      "--console",
      "none",
      "--output",
      "NONE",
      "main.robot",
    ]],
    needed: PYTHON.needed,
  },
  YAML: {
    file: "main.yaml",
    literals: ["old", "'old'", '"old"'],
    program: linesFrom((it, i) => i % 2 ? `- {by: id, value: ${it}}` : `- by: id\n  value: ${it}`),
    commands: [[
      "ruby",
      "-ryaml",
      "-e",
      'YAML.load_file("main.yaml").each { puts _1["value"].encode("UTF-16BE").unpack1("H*") }',
    ]],
    needed: needsPrograms("ruby"),
  },
  JSON: {
    file: "main.json",
    literals: ['"old"'],
    program: (literals) => `[${literals.map((it) => `{"by": "id", "value": ${it}}`).join(",\n")}]`,
    support: {
      "main.js": `${JS_SHOW}\nJSON.parse(Deno.readTextFileSync("main.json")).forEach(({ value }) => show(value));`,
    },
    commands: [[Deno.execPath(), "run", "--quiet", "--no-config", "--allow-read", "main.js"]],
  },
  properties: {
    file: "main.properties",
    literals: ["xpath=old"],
    values: (value) => `a${value}z`,
    program: linesFrom((it, i) => `key${i} = ${it}`),
    support: {
      "Main.java": `class Main { public static void main(String[] args) throws Exception {
        var all = new java.util.Properties();
        all.load(new java.io.FileInputStream("main.properties"));
        for (int i = 0; i < all.size(); i++) { String value = all.getProperty("key" + i).substring(6); ${JAVA_SHOW} }
      } }`,
    },
    commands: [[...JAVA, "Main.java"]],
    needed: needsPrograms("javac"),
  },
};
