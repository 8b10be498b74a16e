// Runs generated lines of Ruby and C# against a stand-in for the client. The stand-in uses the real client's names.
// Every program prints one row for each find: the strategy, a colon, and the value's UTF-16 units in hexadecimal.

const statements = (lines) => lines.map((line) => `${line};`).join("\n");

const RUBY = (lines) => `
class Driver
  FINDERS = {
    id: 'id', name: 'name', class_name: 'class name', tag_name: 'tag name', xpath: 'xpath', css: 'css selector',
    link_text: 'link text', partial_link_text: 'partial link text', accessibility_id: 'accessibility id',
    uiautomator: '-android uiautomator', predicate: '-ios predicate string', class_chain: '-ios class chain'
  }
  def find_element(how, what)
    puts FINDERS.fetch(how) + ':' + what.encode('UTF-16BE').unpack1('H*')
  end
end
driver = Driver.new
${lines.join("\n")}
`;

function factories(names) {
  return Object.entries(names)
    .map(([name, using]) => `public static string[] ${name}(string v) { return new string[] { "${using}", v }; }`)
    .join("\n");
}

const CSHARP_BY = {
  XPath: "xpath",
  CssSelector: "css selector",
  LinkText: "link text",
  PartialLinkText: "partial link text",
};
const CSHARP_MOBILE_BY = {
  AccessibilityId: "accessibility id",
  Id: "id",
  Name: "name",
  ClassName: "class name",
  TagName: "tag name",
  AndroidUIAutomator: "-android uiautomator",
  IosNSPredicate: "-ios predicate string",
  IosClassChain: "-ios class chain",
};

const CSHARP = (lines) => `
class Program {
  void FindElement(string[] by) {
    var row = by[0] + ":";
    foreach (char unit in by[1]) row += ((int) unit).ToString("x4");
    System.Console.WriteLine(row);
  }
  static void Main() { var driver = new Program(); ${statements(lines)} }
}
class By { ${factories(CSHARP_BY)} }
class MobileBy { ${factories(CSHARP_MOBILE_BY)} }
`;

export const INTERPRETERS = {
  ruby: { file: "main.rb", program: RUBY, commands: [["ruby", "main.rb"]] },
  csharp: { file: "main.cs", program: CSHARP, commands: [["mcs", "-codepage:utf8", "main.cs"], ["mono", "main.exe"]] },
};

export function isInstalled({ commands }) {
  try {
    // Asking for the version also detects a version manager's shim that has no program behind it.
    return commands.every(([name]) => new Deno.Command(name, { args: ["--version"] }).outputSync().success);
  } catch {
    return false;
  }
}

/** Runs the lines, and returns the locators that they send. */
export async function run({ file, program, commands }, lines) {
  const cwd = await Deno.makeTempDir();
  try {
    await Deno.writeTextFile(`${cwd}/${file}`, program(lines));
    let printed = "";
    for (const [name, ...args] of commands) {
      const { success, stdout, stderr } = await new Deno.Command(name, { args, cwd }).output();
      printed = new TextDecoder().decode(stdout);
      if (!success) throw new Error(`${name} failed:\n${new TextDecoder().decode(stderr)}${printed}`);
    }
    return printed.trim().split(/\r?\n/).map((row) => {
      const [using, units] = row.split(":");
      return { using, value: units.replace(/..../g, (unit) => String.fromCharCode(parseInt(unit, 16))) };
    });
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}
