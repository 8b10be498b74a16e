// Passes signals on to the test command, so that each reaches it exactly once.
//
// The command shares our process group, which keeps the terminal and job control working. Ctrl-C and most CI runners
// signal that whole group, and then the command has the signal already: a second one would cut its teardown short.
// But `kill PID` and `docker stop` signal this process alone. Deno does not say which of the two happened, so an idle
// `cat` stands in the group as a probe. After a signal, we close its input. If it then exits normally, the signal was
// for us alone, and we pass it on. If the signal has killed it, the whole group got that signal.
import { listenFor } from "../signals.ts";

function startProbe(): Deno.ChildProcess | undefined {
  try {
    return new Deno.Command("cat", { stdin: "piped", stdout: "null", stderr: "null" }).spawn();
  } catch {
    return undefined;
  }
}

/** Ends the probe, and resolves to the signal that had killed it, if any. */
async function endProbe(probe: Deno.ChildProcess): Promise<Deno.Signal | null> {
  await probe.stdin.close().catch(() => {});
  return (await probe.status).signal;
}

/** From now on, each signal that this process gets reaches `command`, and is also told to `onSignal`. */
export function forwardSignals(command: Deno.ChildProcess, onSignal: () => void): void {
  let probe: Deno.ChildProcess | undefined;
  let answer: Promise<unknown> = Promise.resolve();
  // Two signals may be handled in another order than they came, so each answer is kept until its own signal is handled.
  const sentToGroup = new Set<Deno.Signal | null>();

  async function forward(signal: Deno.Signal): Promise<void> {
    const asked = probe;
    probe = startProbe();
    if (asked) answer = answer.then(async () => sentToGroup.add(await endProbe(asked)));
    await answer;
    // Where there is no `cat`, assume that a signal which a keyboard can send did come from the terminal.
    const isFromKeyboard = !asked && (signal === "SIGINT" || signal === "SIGQUIT") && Deno.stdin.isTerminal();
    if (sentToGroup.delete(signal) || isFromKeyboard) return;
    try {
      command.kill(signal);
    } catch {
      // The command has ended meanwhile.
    }
  }

  // A Windows console sends its events to every process, and a signal from us would end the command at once.
  const isWindows = Deno.build.os === "windows";
  listenFor(isWindows ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"], (signal) => {
    onSignal();
    if (!isWindows) forward(signal);
  });
  if (!isWindows) probe = startProbe();
}
