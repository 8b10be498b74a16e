// The sandbox's worker for the MCP server. It leaves out the commands' code, which saves the server about 2 MB of memory.
import { wordCommandProblem } from "../../report/text/problems/command_line.ts";
import { catchUserErrors } from "../command.ts";
import { run } from "../commands/serve.ts";
import { awaitJob } from "./await_job.ts";

export function main(): void {
  awaitJob((job, stop) => catchUserErrors(() => run({ ...job, stop }), wordCommandProblem, stop));
}
