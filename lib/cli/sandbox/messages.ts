// What the main thread and the worker say to each other.
import type { UserProxies } from "../../recorder/proxy/environment.ts";
import type { Job } from "../command.ts";
import type { Ending, RecorderAddress } from "../supervisor/interface.ts";

export type ToGuest = { job: Job; userProxies?: UserProxies } | { ending: Ending } | "stop";

/** A number is the worker's exit status. */
export type ToHost = "ready" | { recorder: RecorderAddress } | "healed" | number;
