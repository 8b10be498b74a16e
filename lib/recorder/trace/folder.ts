// Reads the runs of a record folder into the model. It changes nothing, and needs no server.
import { join } from "node:path";
import { fileError } from "../../session/files.ts";
import { RecorderError } from "../problems.ts";
import { RECORD_FORMAT, type RunEvent, type SessionEvent } from "./events.ts";
import { FileReader } from "./file_reader.ts";
import { readFormat1Run } from "./format_1.ts";
import { FORMAT_1_NAMES, NAMES, parseRunStart, RUN_FILE, RUNS } from "./layout.ts";
import { endOf, nextStepBefore, type Run, type SessionTrace } from "./model.ts";
import { RUN_EVENTS, SESSION_EVENTS } from "./schema.ts";

/** A run without its sessions, which is quick to read. `endedAt` is absent if the run has no recorded stop. */
export interface RunHead extends Omit<Run, "sessions" | "endedAt"> {
  endedAt?: number;
}

export class RecordFolder extends FileReader {
  constructor(readonly path: string) {
    super();
  }

  /** Throws a UserError for a path that is not a readable folder. */
  static async open(path: string): Promise<RecordFolder> {
    const { isDirectory } = await Deno.stat(path).catch((error) => {
      throw fileError(error, "record folder", path);
    });
    if (!isDirectory) throw new RecorderError({ code: "not_a_record_folder", folder: path });
    return new RecordFolder(path);
  }

  /** Newest first. */
  async runIds(): Promise<string[]> {
    return (await this.list(join(this.path, RUNS), NAMES.run, "isDirectory")).reverse();
  }

  /** Returns undefined for a run's folder that holds no file of ours, as after the disk quota has emptied it. */
  async readHead(id: string): Promise<RunHead | undefined> {
    const folder = join(this.path, RUNS, id);
    const names = await this.list(folder, /\.jsonl?$/, "isFile");
    const has = (pattern: RegExp) => names.some((name) => pattern.test(name));
    const head: RunHead = { id, format: RECORD_FORMAT, startedAt: parseRunStart(id), testEvents: [], problems: [] };
    if (!names.includes(RUN_FILE) && !has(NAMES.session)) {
      return has(FORMAT_1_NAMES.record) || has(FORMAT_1_NAMES.session) ? { ...head, format: 1 } : undefined;
    }
    const path = join(folder, RUN_FILE);
    for (const event of this.readEvents<RunEvent>(path, RUN_EVENTS)) {
      if (event.type === "run") head.build = event.build;
      else if (event.type === "test") head.testEvents.push(event);
      else if (event.type === "problem") head.problems.push(event.problem);
      else head.endedAt = event.at;
    }
    const flaw = this.flaws.get(path);
    return flaw?.code === "newer_format" ? { ...head, format: flaw.format } : head;
  }

  /** A run of a newer format is returned with no sessions. */
  async readRun(head: RunHead): Promise<Run> {
    const folder = join(this.path, RUNS, head.id);
    const run: Run = { ...head, endedAt: head.endedAt ?? head.testEvents.at(-1)?.at ?? head.startedAt, sessions: [] };
    run.writtenAt = (await Deno.stat(folder).catch(() => undefined))?.mtime?.getTime();
    if (head.format === 1) Object.assign(run, await readFormat1Run(this, folder, head.id));
    if (head.format === RECORD_FORMAT) {
      for (const name of await this.list(folder, NAMES.session, "isFile")) {
        run.sessions.push(this.#readSession(folder, name, head.id));
      }
    }
    run.sessions = run.sessions.filter(({ commands }) => commands.length > 0)
      .sort((a, b) => a.commands[0].at - b.commands[0].at);
    for (const { commands } of run.sessions) run.endedAt = Math.max(run.endedAt, endOf(commands.at(-1)!));
    return run;
  }

  #readSession(folder: string, name: string, runId: string): SessionTrace {
    const session: SessionTrace = {
      id: `${runId}/${/\d+/.exec(name)![0]}`,
      summary: { id: "", platform: "", device: "", app: "" },
      commands: [],
      captures: [],
    };
    for (const event of this.readEvents<SessionEvent>(join(folder, name), SESSION_EVENTS)) {
      if (event.type === "command") session.commands.push(event);
      else if (event.type === "crash") session.crashLog = event.lines;
      else if (event.type === "session") Object.assign(session, event);
      else {
        const { before, at, ms, why, found } = event;
        session.captures.push({ before, at, ms, why, found, ...this.openScreen(folder, event) });
      }
    }
    // A command is written when its reply comes, and a capture when its files are on disk.
    session.commands.sort((a, b) => a.id - b.id);
    session.captures.sort((a, b) => a.before - b.before || a.at - b.at);
    for (const [i, command] of session.commands.entries()) command.after = nextStepBefore(session.commands[i - 1]);
    return session;
  }
}
