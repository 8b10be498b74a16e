// Builds the entry for the MCP registry. The registry stores no files, so the entry links to a GitHub release's
// bundles.
import { basename } from "node:path";
import { variableOf } from "../lib/cli/options.ts";
import { SERVER_INFO } from "../lib/mcp/protocol.ts";
import { hashFile } from "./compile.ts";
import { DESCRIPTION, FIELDS } from "./mcp_bundle.ts";

const SCHEMA = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";

/** `repository` is GitHub's OWNER/NAME. The registry gives that owner the names under `io.github.OWNER`. */
export async function serverJson(repository: string, bundles: string[]): Promise<object> {
  const { name, version } = SERVER_INFO;
  const url = `https://github.com/${repository}`;
  const environmentVariables = FIELDS.map(({ setting, type, description, sensitive = false }) => ({
    name: variableOf(setting),
    description,
    format: type === "file" || type === "directory" ? "filepath" : type,
    isRequired: false,
    isSecret: sensitive,
  }));
  return {
    $schema: SCHEMA,
    name: `io.github.${repository.split("/")[0]}/${name}`,
    description: DESCRIPTION,
    version,
    repository: { url, source: "github" },
    packages: await Promise.all(bundles.map(async (path) => ({
      registryType: "mcpb",
      identifier: `${url}/releases/download/v${version}/${basename(path)}`,
      version,
      fileSha256: await hashFile(path),
      transport: { type: "stdio" },
      environmentVariables,
    }))),
  };
}
