// Writes a page object for Android and iOS as one class in a client's language, or as a Robot resource file.
//
// Each entry becomes a member that finds its element when it is used. A member whose element is on one platform only
// fails on the other, where its locator was never proven. A template takes a row's text, and refuses a text that would
// end the quotes around it in the locator.
import type { Locator, Syntax } from "../../core/locator.ts";
import { ROW } from "../../locator/suggest/page_object.ts";
import type { SharedEntry } from "../../locator/suggest/pairing.ts";
import { toClientCode } from "../../locator/syntax/client_code.ts";

/** The code that finds an entry's element. `ios` is set only if iOS needs other code than `find`. */
interface Member {
  /** In camel case. */
  name: string;
  takesRow: boolean;
  find: string;
  ios?: string;
  only?: "Android" | "iOS";
}

interface Language {
  comment: string;
  /** Follows a string literal, and puts the row's text in it. */
  fillRow: string;
  open(className: string): string[];
  member(member: Member): string[];
  /** The lines of the helpers that check the platform and a row's text. Each is written only if a member calls it. */
  requirePlatform: string[];
  unquoted: string[];
  close: string[];
}

const splitName = (name: string) => name.split(/(?=\p{Lu})/u);
const snakeCase = (name: string) => splitName(name).join("_").toLowerCase();
const pascalCase = (name: string) => name.replace(/^./u, (first) => first.toUpperCase());
const lines = (text: string) => text.split("\n");

const BAD_ROW = "The text of a row must have no quote, backslash or dollar sign";

const PYTHON: Language = {
  comment: "    #",
  fillRow: `.replace("${ROW}", self._unquoted(row))`,
  open: (name) =>
    lines(`from appium.webdriver.common.appiumby import AppiumBy


class ${name}:
    def __init__(self, driver):
        self.driver = driver
        self.is_android = driver.capabilities["platformName"].lower() == "android"`),
  member: ({ name, takesRow, find, ios, only }) => [
    ...takesRow ? [] : ["    @property"],
    `    def ${snakeCase(name)}(self${takesRow ? ", row" : ""}):`,
    ...only ? [`        self._require_platform("${only}")`] : [],
    ...ios ? ["        if self.is_android:", `            return self.${find}`] : [],
    `        return self.${ios ?? find}`,
  ],
  requirePlatform: lines(`    def _require_platform(self, platform):
        if self.is_android != (platform == "Android"):
            raise NotImplementedError(f"This element is on {platform} only")`),
  unquoted: lines(String.raw`    def _unquoted(self, row):
        if any(character in row for character in "\"'${"`"}$\\"):
            raise ValueError("${BAD_ROW}")
        return row`),
  close: [],
};

const choose = (isAndroid: string, { find, ios }: Member, indent: string) =>
  ios ? `${isAndroid}\n${indent}? ${find}\n${indent}: ${ios}` : find;

const JAVA: Language = {
  comment: "    //",
  fillRow: `.replace("${ROW}", unquoted(row))`,
  open: (name) =>
    lines(`import io.appium.java_client.AppiumBy;
import io.appium.java_client.AppiumDriver;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

public class ${name} {
    private final AppiumDriver driver;
    private final boolean isAndroid;

    public ${name}(AppiumDriver driver) {
        this.driver = driver;
        isAndroid = "android".equalsIgnoreCase(String.valueOf(driver.getCapabilities().getCapability("platformName")));
    }`),
  member: (member) => [
    `    public WebElement ${member.name}(${member.takesRow ? "String row" : ""}) {`,
    ...member.only ? [`        requirePlatform("${member.only}");`] : [],
    `        return ${choose("isAndroid", member, "            ")};`,
    "    }",
  ],
  requirePlatform: lines(`    private void requirePlatform(String platform) {
        if (isAndroid != platform.equals("Android")) {
            throw new UnsupportedOperationException("This element is on " + platform + " only");
        }
    }`),
  unquoted: lines(String.raw`    private static String unquoted(String row) {
        if (row.chars().anyMatch(character -> "\"'${"`"}$\\".indexOf(character) >= 0)) {
            throw new IllegalArgumentException("${BAD_ROW}");
        }
        return row;
    }`),
  close: ["}"],
};

const WEBDRIVERIO: Language = {
  comment: "  //",
  fillRow: `.replaceAll("${ROW}", this.#unquoted(row))`,
  open: (name) =>
    lines(`export class ${name} {
  constructor(driver) {
    this.driver = driver;
  }`),
  member(member) {
    const { name, takesRow, find, ios, only } = member;
    const onThis = { ...member, find: `this.${find}`, ios: ios && `this.${ios}` };
    return [
      takesRow ? `  ${name}(row) {` : `  get ${name}() {`,
      ...only ? [`    this.#requirePlatform("${only}");`] : [],
      `    return ${choose("this.driver.isAndroid", onThis, "      ")};`,
      "  }",
    ];
  },
  requirePlatform: lines(`  #requirePlatform(name) {
    if (this.driver.isAndroid !== (name === "Android")) throw new Error("This element is on " + name + " only");
  }`),
  unquoted: lines(String.raw`  #unquoted(row) {
    if (/["'${"`"}$\\]/.test(row)) throw new Error("${BAD_ROW}");
    return row;
  }`),
  close: ["}"],
};

const CSHARP: Language = {
  comment: "    //",
  fillRow: `.Replace("${ROW}", Unquoted(row))`,
  open: (name) =>
    lines(`using System;
using OpenQA.Selenium;
using OpenQA.Selenium.Appium;

public class ${name}
{
    private readonly AppiumDriver driver;
    private readonly bool isAndroid;

    public ${name}(AppiumDriver driver)
    {
        this.driver = driver;
        var platform = Convert.ToString(driver.Capabilities.GetCapability("platformName"));
        isAndroid = "android".Equals(platform, StringComparison.OrdinalIgnoreCase);
    }`),
  member: (member) => [
    `    public IWebElement ${pascalCase(member.name)}(${member.takesRow ? "string row" : ""})`,
    "    {",
    ...member.only ? [`        RequirePlatform("${member.only}");`] : [],
    `        return ${choose("isAndroid", member, "            ")};`,
    "    }",
  ],
  requirePlatform: lines(`    private void RequirePlatform(string platform)
    {
        if (isAndroid != (platform == "Android"))
            throw new NotSupportedException("This element is on " + platform + " only");
    }`),
  unquoted: lines(String.raw`    private static string Unquoted(string row)
    {
        if (row.IndexOfAny("\"'${"`"}$\\".ToCharArray()) >= 0)
            throw new ArgumentException("${BAD_ROW}");
        return row;
    }`),
  close: ["}"],
};

const RUBY: Language = {
  comment: "  #",
  fillRow: `.gsub('${ROW}', unquoted(row))`,
  open: (name) =>
    lines(`class ${name}
  def initialize(driver)
    @driver = driver
    platform = driver.capabilities[:platform_name] || driver.capabilities['platformName']
    @is_android = platform.to_s.casecmp?('android')
  end`),
  member: ({ name, takesRow, find, ios, only }) => [
    `  def ${snakeCase(name)}${takesRow ? "(row)" : ""}`,
    ...only ? [`    require_platform('${only}')`] : [],
    ...ios ? [`    return @${find} if @is_android`, ""] : [],
    `    @${ios ?? find}`,
    "  end",
  ],
  requirePlatform: lines(`  private def require_platform(platform)
    raise "This element is on #{platform} only" if @is_android != (platform == 'Android')
  end`),
  unquoted: lines(String.raw`  private def unquoted(row)
    raise ArgumentError, '${BAD_ROW}' if row.match?(/["'${"`"}\\$]/)

    row
  end`),
  close: ["end"],
};

/** A keyword returns a locator. Its name ends in "Locator", so that it cannot hide a keyword such as `Input Text`. */
const ROBOT: Language = {
  comment: "#",
  fillRow: "",
  open: () =>
    lines(`*** Settings ***
Library    AppiumLibrary

*** Keywords ***
Platform Is Android
    \${platform}=    Get Capability    platformName
    RETURN    \${{$platform.lower() == "android"}}`),
  member: ({ name, takesRow, find, ios, only }) => [
    `${splitName(name).map(pascalCase).join(" ")} Locator`,
    ...takesRow ? ["    [Arguments]    ${row}", "    Require Unquoted    ${row}"] : [],
    ...only ? [`    Require Platform    ${only}`] : [],
    ...ios ? ["    ${is_android}=    Platform Is Android", `    IF    $is_android    RETURN    ${find}`] : [],
    `    RETURN    ${ios ?? find}`,
  ],
  requirePlatform: lines(`Require Platform
    [Arguments]    \${platform}
    \${is_android}=    Platform Is Android
    IF    $is_android != ($platform == "Android")    Fail    This element is on \${platform} only`),
  unquoted: [
    "Require Unquoted",
    "    [Arguments]    ${row}",
    `    Should Not Match Regexp    \${row}    ["'\`$\\\\\\\\]    ${BAD_ROW}`,
  ],
  close: [],
};

const LANGUAGES: Record<Syntax, Language> = {
  python: PYTHON,
  java: JAVA,
  webdriverio: WEBDRIVERIO,
  csharp: CSHARP,
  ruby: RUBY,
  robot: ROBOT,
};

/** False if the client's code for this locator is a comment, or is a promise that a getter cannot wait for. */
export function canUseInClass(locator: Locator, syntax: Syntax): boolean {
  return !/^(# |\/\/ |driver\.\$\(await )/.test(toClientCode(locator, syntax));
}

function writeFind(locator: Locator, takesRow: boolean, syntax: Syntax): string {
  const code = toClientCode(locator, syntax);
  if (!takesRow) return code;
  if (syntax === "robot") return code.replaceAll(ROW, () => "${row}");
  // The locator's string literal is the last argument, so only closing brackets follow it.
  return code.replace(/\)+$/, (brackets) => LANGUAGES[syntax].fillRow + brackets);
}

function toMember({ name, android, ios, rows }: SharedEntry, syntax: Syntax): Member {
  const takesRow = rows !== undefined;
  const [find, other] = [...new Set([android, ios])].flatMap((each) => each ? writeFind(each, takesRow, syntax) : []);
  return { name, takesRow, find, ios: other, only: android && ios ? undefined : android ? "Android" : "iOS" };
}

/** Makes a class name from a file's name: `ios/login-screen.xml` gives `LoginPage`. */
export function nameClass(path: string): string {
  const words = path.replace(/^.*[/\\]|\.\w+$/g, "").match(/[A-Za-z][A-Za-z\d]*/g) ?? [];
  const kept = words.filter((word) => !/^(android|ios|iphone|screen|page|source)$/i.test(word));
  return `${kept.map(pascalCase).join("") || "Screen"}Page`;
}

/** Returns blocks of lines, one for each member. `remark` gives the comment above a member, which must be one line. */
export function writePageClass(
  className: string,
  entries: SharedEntry[],
  syntax: Syntax,
  remark: (entry: SharedEntry) => string | undefined,
): string[] {
  const language = LANGUAGES[syntax];
  const members = entries.map((entry) => toMember(entry, syntax));
  const blocks = [
    ...members.map((member, i) => {
      const comment = remark(entries[i]);
      return [...comment ? [`${language.comment} ${comment}`] : [], ...language.member(member)];
    }),
    ...members.some(({ only }) => only) ? [language.requirePlatform] : [],
    ...members.some(({ takesRow }) => takesRow) ? [language.unquoted] : [],
  ];
  return [language.open(className).join("\n"), ...blocks.map((block) => `\n${block.join("\n")}`), ...language.close];
}
