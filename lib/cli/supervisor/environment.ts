// The variables that send the test command's traffic through the recorder, and make it load the reporters.
import { proxyEnvironment } from "../../recorder/proxy/environment.ts";
import { reporterEnvironment } from "../../recorder/reporters/environment.ts";
import type { Job } from "../command.ts";
import { runPaths } from "../run_paths.ts";
import type { RecorderAddress } from "./interface.ts";

type Environment = Record<string, string>;

/**
 * True when the command's own arguments name a proxy for Java. They would override the recorder as the proxy, but not
 * its empty list of exempt hosts, so Java would send even loopback requests to that proxy.
 */
export function setsJavaProxy(command: string[]): boolean {
  return command.some((word) => /(^|[\s'"=])-Dhttp\.proxyHost=/.test(word));
}

/** Returns only the variables that change. The command inherits the others, so their bytes need not be valid text. */
export function listChangedVariables(job: Job, env: Environment, recorder?: RecorderAddress): Environment {
  // A suite that takes its server's address from this variable must also work when there is no recorder.
  if (!recorder) return { MCP_APPIUM_RECORDER_URL: job.config.url };
  const proxied = proxyEnvironment(recorder.url, env);
  const whole = recorder.hasReporters
    ? reporterEnvironment(runPaths(job).record, recorder.url, proxied, job.afterDashes!)
    : proxied;
  const changes = Object.entries(whole).filter(([name, value]) => value !== env[name]);
  const leavesJavaAlone = setsJavaProxy(job.afterDashes!);
  return Object.fromEntries(changes.filter(([, value]) => !(leavesJavaAlone && value.includes("-Dhttp.proxyHost="))));
}
