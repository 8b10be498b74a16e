// Deno caches only the code that V8 compiled before a module ran, and V8 compiles a function that early only if it
// stands in parentheses.
import { type AnyNode, parse, type Property } from "acorn";

/** The bundler wraps each module's top level as `var init = wrap({ "path"() {…} })`. */
function topLevelIn(node?: AnyNode | null): Property | undefined {
  const [argument] = node?.type === "CallExpression" ? node.arguments : [];
  const [property] = argument?.type === "ObjectExpression" ? argument.properties : [];
  if (property?.type !== "Property" || !property.method || property.key.type !== "Literal") return undefined;
  return /\.(m?js|ts)$/.test(String(property.key.value)) ? property : undefined;
}

/** Minified code with the top level of each of its modules in parentheses. */
function withEagerModules(code: string): string {
  const modules = parse(code, { ecmaVersion: "latest" }).body
    .flatMap((statement) => statement.type === "VariableDeclaration" ? statement.declarations : [])
    .flatMap(({ init }) => topLevelIn(init) ?? []);
  if (modules.length === 0) throw new Error("The bundler no longer wraps modules in the way that eager.ts expects");
  let [result, at] = ["", 0];
  for (const { start, end, value } of modules) {
    result += `${code.slice(at, start)}run:(function${code.slice(value.start, end)})`;
    at = end;
  }
  return result + code.slice(at);
}

/** Declares a CommonJS module as a function whose start-up code V8 caches. */
export function eagerFunction(name: string, code: string): string {
  return `const ${name} = (function (module, exports, require) {${withEagerModules(code)}});`;
}
