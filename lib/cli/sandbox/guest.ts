// The sandbox's worker for any command.
import { execute } from "../execute.ts";
import { awaitJob } from "./await_job.ts";

export function main(): void {
  awaitJob(execute);
}
