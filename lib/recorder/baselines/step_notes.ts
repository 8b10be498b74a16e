// What passing tests have shown about their steps: which elements they do without, and which commands cannot wait.
import { dirname, join } from "node:path";
import { RECORD_FORMAT } from "../trace/events.ts";
import { remove, writeWhole } from "../trace/files.ts";
import type { Command } from "../trace/model.ts";
import type { Find, StepBefore } from "../trace/subject.ts";
import type { RunWriter } from "../trace/writer.ts";
import { sharedPlaceKey, sharedStepKey } from "./app.ts";
import type { Absence, StepNotes } from "./files.ts";

/** Each run that learns something writes one file. Above this many files, a run merges them into its own. */
const MAX_FILES = 50;
/** The newest notes of each kind that one file keeps. Locators that hold an order number would otherwise pile up. */
const MAX_NOTES = 20_000;

const holdKey = ({ command, after }: StepNotes["neverHold"][number]) => sharedStepKey(command) + sharedStepKey(after);

export class StepNoteStore {
  readonly #absences = new Map<string, Absence>();
  readonly #neverHold = new Set<string>();
  /** The content of this run's file. */
  #own: StepNotes = { absences: [], neverHold: [] };
  #mergedFiles: string[] = [];
  #isWriteQueued = false;

  constructor(readonly appPath: string, readonly writer: RunWriter, stored: (StepNotes & { file: string })[]) {
    for (const { absences, neverHold } of stored) {
      for (const absence of absences) this.#index(absence);
      for (const note of neverHold) this.#neverHold.add(holdKey(note));
    }
    const ofThisFlavour = stored.filter(({ file }) => dirname(file) === appPath);
    if (ofThisFlavour.length <= MAX_FILES) return;
    this.#own = {
      absences: ofThisFlavour.flatMap(({ absences }) => absences),
      neverHold: ofThisFlavour.flatMap(({ neverHold }) => neverHold),
    };
    this.#mergedFiles = ofThisFlavour.map(({ file }) => file);
  }

  /** Returns the note that this find has had no match after this step, if there is one. */
  absenceOf(find: Find, after?: StepBefore): Absence | undefined {
    return this.#absences.get(sharedPlaceKey(find, after));
  }

  mayHold(command: Command): boolean {
    return !this.#neverHold.has(holdKey({ command, after: command.after }));
  }

  addAbsence(absence: Absence): void {
    if (this.#own.absences.length >= 2 * MAX_NOTES || !this.#index(absence)) return;
    this.#own.absences.push(absence);
    this.#write();
  }

  forbidHolding({ verb, target, after }: Command): void {
    const note = { command: { verb, target }, after };
    if (this.#neverHold.has(holdKey(note))) return;
    this.#neverHold.add(holdKey(note));
    this.#own.neverHold.push(note);
    this.#write();
  }

  /** Returns false if the absence says nothing new. */
  #index(absence: Absence): boolean {
    const known = this.absenceOf(absence, absence.after);
    if (known && (known.isExpected || !absence.isExpected)) return false;
    this.#absences.set(sharedPlaceKey(absence, absence.after), absence);
    return true;
  }

  #write(): void {
    if (this.#isWriteQueued) return;
    this.#isWriteQueued = true;
    this.writer.inBackground(async () => {
      this.#isWriteQueued = false;
      const { absences, neverHold } = this.#own;
      const file = {
        format: RECORD_FORMAT,
        absences: absences.slice(-MAX_NOTES),
        neverHold: neverHold.slice(-MAX_NOTES),
      };
      await writeWhole(join(this.appPath, `steps.${this.writer.start()}.json`), `${JSON.stringify(file)}\n`);
      for (const merged of this.#mergedFiles.splice(0)) await remove(merged);
    });
  }
}
