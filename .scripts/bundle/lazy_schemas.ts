// The MCP SDK builds some 160 zod schemas as it loads, which is a third of our start-up, and a server uses few of them.

const SDK_TYPES = /^ {2}"[^"\n]*@modelcontextprotocol\/sdk\/[^"\n]*\/types\.js"\(\) \{\n[^]*?^ {2}\}\n/m;
const DEFINITION = /^ {4}(\w+Schema\d*) = ([^]*?);\n(?= {4}[\w(/]| {2}\}\n)/gm;
const FEWEST_EXPECTED = 100;

/** Rewrites unminified bundler output so that each of those schemas is a function that builds it on first use. */
export function withLazySchemas(code: string): string {
  const module = SDK_TYPES.exec(code)?.[0] ?? "";
  const names = [...module.matchAll(DEFINITION)].map(([, name]) => name);
  if (names.length < FEWEST_EXPECTED) {
    throw new Error(`Found ${names.length} schemas in the SDK's types.js: its layout, or the bundler's, has changed`);
  }
  const lazy = module.replace(DEFINITION, (_, name, value) => `    ${name} = buildOnce(() => ${value});\n`);
  // Not the `var` line that declares them, nor an assignment, a property or a key.
  const use = new RegExp(`^var [\\w$, ]+;$|(?<![\\w$"]|[^.]\\.)(${names.join("|")})\\b(?! = |: )`, "gm");
  const rewritten = code.replace(module, () => lazy).replace(use, (found, name) => name ? `${name}()` : found);
  return `${rewritten}\nfunction buildOnce(build) { let built; return () => built ??= build(); }\n`;
}
