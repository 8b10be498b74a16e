// Checks a server.json by the schema that it names: deno run -A tests/release/registry_schema.ts FOLDER server.json
// FOLDER is where pip has installed requirements.txt.
import { join } from "node:path";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { assert, assertEquals } from "../support/assert.ts";

export function assertFitsSchema(folder, entry) {
  const version = `v${entry.$schema.split("/").at(-2).replaceAll("-", "_")}`;
  const path = join(folder, "skillsaw", "schemas", "mcp_registry", version, "server.schema.json");
  const schema = JSON.parse(Deno.readTextFileSync(path));
  assertEquals(schema.$id, entry.$schema);
  const { valid, errorMessage } = new AjvJsonSchemaValidator().getValidator(schema)(entry);
  assert(valid, errorMessage);
}

if (import.meta.main) {
  const [folder, file] = Deno.args;
  assertFitsSchema(folder, JSON.parse(Deno.readTextFileSync(file)));
  console.log(`${file} fits the registry's schema`);
}
