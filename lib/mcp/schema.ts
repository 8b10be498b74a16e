import { z } from "zod";
import { usageError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { oneLine } from "../core/text.ts";
import type { Tool } from "./tool.ts";

// Messages are small and few, so compiling a parser for each schema costs more at start than it ever saves.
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

/** Only the keywords that every client accepts; bounds are enforced on the call, and cost no tokens here. */
function inputSchemaOf({ input }: Tool): ListedTool["inputSchema"] {
  const { properties = {}, required } = z.toJSONSchema(z.object(input));
  const plain = Object.entries(properties as Record<string, Property>)
    .map(([name, { type, description, enum: values, items }]) => [name, { type, description, enum: values, items }]);
  return { type: "object", properties: Object.fromEntries(plain), required };
}

export function listed(tool: Tool): ListedTool {
  const { name, description, effect } = tool;
  return { name, description, inputSchema: inputSchemaOf(tool), annotations: { readOnlyHint: effect === "reads" } };
}

const prepared = new WeakMap<Tool, { schema: z.ZodType<JsonObject> } & ListedTool["inputSchema"]>();

/** Models write `"2"` for 2, `"true"` for true and `1234` for a PIN; each has only one reading. */
function coerce(value: unknown, { type }: Property): unknown {
  if (type === "string") return typeof value === "number" ? String(value) : value;
  if (typeof value !== "string") return value;
  if (type === "boolean") return value === "true" ? true : value === "false" ? false : value;
  return type !== "array" && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value;
}

export function parseArguments(tool: Tool, given: JsonObject): JsonObject {
  if (!prepared.has(tool)) prepared.set(tool, { schema: z.object(tool.input), ...inputSchemaOf(tool) });
  const { schema, properties, required = [] } = prepared.get(tool)!;
  const args: JsonObject = {};
  const problems: string[] = [];
  for (const [name, value] of Object.entries(given)) {
    // Some clients fill in every optional argument, with null or an empty string.
    if (value === null || (value === "" && !required.includes(name))) continue;
    if (Object.hasOwn(properties, name)) args[name] = coerce(value, properties[name]);
    else problems.push(`there is no argument ${oneLine(name, 40)}`);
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
