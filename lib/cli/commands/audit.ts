import { startCall } from "../../core/call.ts";
import { systemClock } from "../../core/clock.ts";
import { usageError } from "../../core/errors.ts";
import { patchBytes } from "../../report/patch.ts";
import { buildSarif } from "../../report/sarif.ts";
import { auditReply, judgementJson, noticeLines } from "../../report/text/audit/audit.ts";
import { applyCommand, patchNotes } from "../../report/text/audit/patch.ts";
import { type Audit, auditSuite } from "../../audit/audit.ts";
import { isFault } from "../../audit/judge/judgement.ts";
import type { Progress } from "../../audit/read.ts";
import { log, print, type Run } from "../command.ts";
import { chooseFormat } from "../format.ts";
import { auditPaths } from "../report_paths.ts";

/** An audit has no time limit in practice. Only a signal ends it early. */
const A_DAY_MS = 24 * 3_600_000;
const PROGRESS_MS = 100;
const CLEAR_LINE = "\r\x1b[K";
const STAGES = { code: "Reading test code", screens: "Reading screens", locators: "Judging locators" };

const NEXT_STEPS = {
  screens: "add --screens FOLDER or --record FOLDER",
  prove: "the check command",
  updateText: "add --update-text",
};

const FORMATS: Record<string, (audit: Audit) => Promise<void>> = {
  async text(audit) {
    const plan = await audit.plan();
    const patch = `run the same command with --format patch, and pipe it to ${applyCommand(plan)}`;
    const { head = [], lines, next } = auditReply(audit, plan, { ...NEXT_STEPS, patch });
    await print([...lines, ...head, ...next ? [`Next: ${next}`] : []].join("\n"));
  },
  json: ({ judgements }) => print(JSON.stringify(judgements.map(judgementJson))),
  sarif: async (audit) => await print(JSON.stringify(buildSarif(audit, await audit.plan()), null, 2)),
  async patch(audit) {
    const plan = await audit.plan();
    await print(patchBytes(plan));
    for (const line of patchNotes(audit, plan)) log(line);
  },
};

/** Shows progress on one line that is overwritten, and only when standard error is a terminal. */
function progressLine(): Disposable & { show?: Progress } {
  const write = (text: string) => Deno.stderr.writeSync(new TextEncoder().encode(CLEAR_LINE + text));
  if (!Deno.stderr.isTerminal()) return { [Symbol.dispose]() {} };
  let shownAt = -Infinity;
  return {
    show(stage, done, total) {
      if (systemClock.now() - shownAt < PROGRESS_MS) return;
      shownAt = systemClock.now();
      write(`${STAGES[stage]}: ${done} of ${total}`);
    },
    [Symbol.dispose]: () => void write(""),
  };
}

export const run: Run = async (invocation) => {
  const { flags, config: { screens, records, build }, stop } = invocation;
  const { tests: paths, junit } = auditPaths(invocation);
  if (paths.length === 0) throw usageError("audit needs a PATH: a folder or a file of test code");
  if (records.length === 0 && (flags.run !== undefined || junit.length > 0)) {
    throw usageError("--run and --junit are about a recorded run, so the audit also needs --record FOLDER");
  }
  const format = chooseFormat(flags, Object.keys(FORMATS));
  using call = startCall(systemClock, A_DAY_MS, stop);
  let audit: Audit;
  {
    using progress = progressLine();
    audit = await auditSuite(paths, {
      screens,
      baseline: flags.baseline,
      records,
      build,
      run: flags.run,
      junit,
      isStrict: !!flags.strict,
      updateText: !!flags["update-text"],
      call,
      progress: progress.show,
    });
  }
  for (const line of noticeLines(audit.notices, Infinity)) log(line);
  await FORMATS[format](audit);
  return audit.judgements.some((judgement) => isFault(judgement, audit.isStrict)) ? 1 : 0;
};
