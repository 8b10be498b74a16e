import { Buffer } from "node:buffer";
import { type Call, problemIn, startCall } from "../core/call.ts";
import type { Clock } from "../core/clock.ts";
import type { Config } from "../core/config.ts";
import { usageError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { CAPS } from "../core/limits.ts";
import { oneLine } from "../core/text.ts";
import { noticeLines } from "../report/text/screen/notices.ts";
import { wordProblem } from "../report/text/problems/mod.ts";
import type { Focus } from "../session/focus.ts";
import { parseCall } from "./aliases.ts";
import { paginate, selectPage } from "./pages.ts";
import { describeTool, type ListedTool } from "./schema.ts";
import type { Tool } from "./tool.ts";

export type ToolResult = {
  content: ({ type: "text"; text: string } | { type: "image"; data: string; mimeType: string })[];
  isError?: boolean;
};

/**
 * The time for a tool's own work. The rest of the cap is left for restoring the session's context and for answering.
 */
const WORK_MS = CAPS.callMs - 5000;

/** Runs every tool call: queues it, validates its arguments, fits its reply to the caps, and words its errors. */
export class Dispatcher {
  readonly #tools: Tool[];
  readonly #closing = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly allTools: Tool[], readonly config: Config, readonly focus: Focus, readonly clock: Clock) {
    this.#tools = allTools.filter(({ effect }) => effect !== "acts" || !config.readOnly);
  }

  list(): ListedTool[] {
    return this.#tools.map(describeTool);
  }

  /** Calls run one at a time, since they share a screen. A call's deadline includes its time in the queue. */
  async call(name: string, args: JsonObject, cancel: AbortSignal): Promise<ToolResult> {
    using call = startCall(this.clock, WORK_MS, cancel, this.#closing.signal);
    const result = this.#queue.then(() => this.#run(name, args, call)).catch((error): ToolResult => {
      const [message, next] = wordProblem(problemIn(error, call));
      const [text] = paginate({ lines: message.split("\n"), next }, noticeLines(call), this.config.maxChars, false);
      return { content: [{ type: "text", text }], isError: true };
    });
    this.#queue = result;
    return await result;
  }

  /** Resolves once the calls received so far are answered. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.idle();
    await this.focus.close();
  }

  #find(name: string): Tool {
    const tool = this.#tools.find((each) => each.name === name);
    if (tool) return tool;
    const reason = this.allTools.some((each) => each.name === name) ? " in read-only mode" : "";
    throw usageError(
      `There is no tool ${oneLine(name, 60)}${reason}`,
      `use one of ${this.#tools.map((each) => each.name).join(", ")}`,
    );
  }

  async #run(name: string, given: JsonObject, call: Call): Promise<ToolResult> {
    call.signal.throwIfAborted();
    const tool = this.#find(name);
    const { args: parsed, fallback } = parseCall(tool, given);
    const { page = 1, ...args } = parsed as JsonObject & { page?: number };
    const isPageable = "page" in tool.input;
    const { config, focus } = this;
    const request = JSON.stringify([name, args]);
    const { paged } = focus.replyState;
    // Later pages of the same request are served from the stored reply, so that all pages show one read of the screen.
    if (page > 1 && paged?.request === request) {
      return { content: [{ type: "text", text: selectPage(paged.pages, page) }] };
    }
    if (tool.effect !== "reads" || paged?.request === request) focus.replyState.paged = undefined;

    const { legend } = focus.replyState;
    const reply = await tool.run(args, { config, focus, call }).catch((error) => {
      if (!fallback?.appliesTo(error)) throw error;
      return tool.run({ ...args, ...fallback.args }, { config, focus, call });
    });
    const notices = [...page > 1 ? ["Note: This page is from a new read."] : [], ...noticeLines(call)];
    const pages = paginate(reply, notices, config.maxChars, isPageable);
    // The requested page does not exist, so the client will not see the legend. The next reply has to include it.
    if (page > pages.length) focus.replyState.legend = legend;
    else if (isPageable && pages.length > 1) focus.replyState.paged = { request, pages };
    const content: ToolResult["content"] = [{ type: "text", text: selectPage(pages, page) }];
    if (reply.image) {
      content.push({
        type: "image",
        data: Buffer.from(reply.image.bytes).toString("base64"),
        mimeType: reply.image.mimeType,
      });
    }
    return { content };
  }
}
