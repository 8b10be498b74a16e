import { z } from "zod";
import { cached } from "../core/collections.ts";
import { usageError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { findNameLoosely, loose, oneLine } from "../core/text.ts";
import type { Tool } from "./tool.ts";

// Messages are small and few, so compiling a parser for each schema would cost more at start-up than it saves later.
z.config({ jitless: true });

export interface Property {
  type: string;
  description?: string;
  enum?: string[];
  items?: { type: string };
}

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, Property>; required?: string[] };
  annotations: { readOnlyHint: boolean };
}

/**
 * Builds a JSON Schema with only the keywords that every client accepts. Bounds such as a maximum length are left out
 * to save tokens, and are checked when the tool is called.
 */
function buildInputSchema({ input }: Tool): ListedTool["inputSchema"] {
  const { properties = {}, required } = z.toJSONSchema(z.object(input));
  const plain = Object.entries(properties as Record<string, Property>)
    .map(([name, { type, description, enum: values, items }]) => [name, { type, description, enum: values, items }]);
  return { type: "object", properties: Object.fromEntries(plain), required };
}

export function describeTool(tool: Tool): ListedTool {
  const { name, description, effect } = tool;
  return { name, description, inputSchema: buildInputSchema(tool), annotations: { readOnlyHint: effect === "reads" } };
}

const schemaCache = new WeakMap<Tool, { schema: z.ZodType<JsonObject> } & ListedTool["inputSchema"]>();

/**
 * Reads a string that was given for a list: either a JSON array or a single item. Other strings are returned unchanged.
 */
function parseList(text: string): unknown {
  // A text of several lines could be one locator or several, so it is left for validation to refuse.
  if (!/^\s*\[\s*["\]]/.test(text)) return text.includes("\n") ? text : [text];
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Converts a value of the wrong type if its meaning is certain. Models write `"2"` for 2, `"True"` for true, the number
 * `1234` for a PIN, and a list as JSON text.
 */
function coerce(value: unknown, { type, enum: choices }: Property): unknown {
  if (type === "string" && typeof value === "number") return String(value);
  if (typeof value !== "string") return value;
  if (type === "string") return (choices && findNameLoosely(value, choices)) ?? value;
  if (type === "array") return parseList(value);
  if (type === "boolean") return /^(true|false)$/.test(loose(value)) ? loose(value) === "true" : value;
  return /^\d+(\.\d+)?$/.test(value.trim()) ? Number(value) : value;
}

export function parseArguments(tool: Tool, given: JsonObject): JsonObject {
  const prepare = () => ({ schema: z.object(tool.input), ...buildInputSchema(tool) });
  const { schema, properties, required = [] } = cached(schemaCache, tool, prepare);
  const args: JsonObject = {};
  const problems: string[] = [];
  for (const [key, value] of Object.entries(given)) {
    const name = findNameLoosely(key, Object.keys(properties));
    // Some clients fill in every optional argument, with null or an empty string.
    if (value === null || (value === "" && !required.includes(name ?? key))) continue;
    if (!name) problems.push(`there is no argument ${oneLine(key, 40)}`);
    else if (name in args) problems.push(`${name} is given twice`);
    else args[name] = coerce(value, properties[name]);
  }
  const parsed = schema.safeParse(args);
  for (const { path, message } of parsed.error?.issues ?? []) {
    problems.push(String(path[0]) in args ? `${path.join(".")}: ${message}` : `${String(path[0])} is required`);
  }
  if (parsed.success && problems.length === 0) return parsed.data;
  const usage = Object.keys(properties).map((name) => required.includes(name) ? name : `${name}?`).join(", ");
  throw usageError(
    `Bad arguments for ${tool.name}: ${problems.slice(0, 5).join("; ")}`,
    `call it with ${usage || "no arguments"}`,
  );
}
