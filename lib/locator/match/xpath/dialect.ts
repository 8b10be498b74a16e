import type { Screen } from "../../../screen/screen.ts";

/** How one driver's engine departs from plain XPath 1.0. */
export interface Dialect {
  /** For messages. */
  name: string;
  /** XPath 2.0: more syntax, and type errors where 1.0 converts. */
  version2: boolean;
  /** Android's default engine, whose 2.0 behaviour has been measured. Mac2's has not. */
  android2: boolean;
  /** Functions from XPath 2.0 that are known to work. */
  extensions: string[];
  /** Functions from XPath 2.0 that a 1.0 engine has, and that we do not evaluate. */
  deviceOnly: string[];
  /** libxml2 reads `1e3` as a number, although XPath 1.0 does not. */
  exponents: boolean;
  /** Lengths are known to count characters, not UTF-16 units. */
  countsCodePoints: boolean;
  html: boolean;
  /** `//X` never returns the top element. */
  descendantsSkipTop: boolean;
  /** False for an attribute that the driver leaves out of the document it builds for this query. */
  hasAttribute(name: string): boolean;
}

const STRING_EXTENSIONS = ["ends-with", "matches", "lower-case", "upper-case"];

const STANDARD: Dialect = {
  name: "this driver",
  version2: false,
  android2: false,
  extensions: [],
  deviceOnly: [],
  exponents: true,
  countsCodePoints: true,
  html: false,
  descendantsSkipTop: false,
  hasAttribute: () => true,
};

export function dialectFor(query: string, screen: Screen): Dialect {
  const spelled = (name: string): boolean => query.includes(`@${name}`) || query.includes("@*");
  switch (screen.platform.locators.xpath.engine) {
    case "uiautomator2": {
      const android = {
        ...STANDARD,
        countsCodePoints: false,
        hasAttribute: (n: string) => n === "class" || spelled(n),
      };
      return screen.setup.settings.enforceXPath1 === true
        ? { ...android, name: "Android with enforceXPath1", exponents: false }
        : { ...android, name: "Android", version2: true, android2: true, extensions: STRING_EXTENSIONS };
    }
    case "xcuitest":
      return {
        ...STANDARD,
        name: "iOS",
        extensions: STRING_EXTENSIONS,
        deviceOnly: ["replace", "tokenize", "string-join"],
        hasAttribute: (name) => name !== "bundleId" && name !== "processId" && spelled(name),
      };
    case "mac2":
      return { ...STANDARD, name: "Mac2", version2: true, countsCodePoints: false };
    case "browser":
      return { ...STANDARD, name: "a browser", html: true, exponents: false, countsCodePoints: false };
    case "novawindows":
      return { ...STANDARD, name: "NovaWindows", descendantsSkipTop: true };
    case "standard":
      return STANDARD;
  }
}
