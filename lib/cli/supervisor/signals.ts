// Passes signals on to the test command, so that each reaches it exactly once.
//
// The command shares our process group, which keeps the terminal and job control working. Ctrl-C and most CI runners
// signal that whole group, and then the command has the signal already: a second one would cut its teardown short.
// But `kill PID` and `docker stop` signal this process alone. Deno does not say which of the two happened, so an idle
// `cat` stands in the group as a probe. After a signal, we write a byte to it. If the byte comes back, the signal was for
// us alone, and we pass it on. If the probe has died, the group got the signal.

const IS_WINDOWS = Deno.build.os === "windows";

function startProbe(): Deno.ChildProcess | undefined {
  try {
    return new Deno.Command("cat", { stdin: "piped", stdout: "piped", stderr: "null" }).spawn();
  } catch {
    return undefined;
  }
}

async function echoes({ stdin, stdout }: Deno.ChildProcess): Promise<boolean> {
  try {
    const writer = stdin.getWriter();
    await writer.write(new Uint8Array([10]));
    await writer.close();
    return (await new Response(stdout).text()) !== "";
  } catch {
    return false;
  }
}

export function listenFor(signals: Deno.Signal[], listener: (signal: Deno.Signal) => void): void {
  for (const signal of signals) {
    try {
      Deno.addSignalListener(signal, () => listener(signal));
    } catch {
      // Windows has only some of the signals.
    }
  }
}

/** Returns a function that sends a signal to `command`, unless the signal has reached the command already. */
export function createForwarder(): (signal: Deno.Signal, command: Deno.ChildProcess) => Promise<void> {
  // A Windows console sends its events to every process, and a signal from us would end the command at once.
  if (IS_WINDOWS) return () => Promise.resolve();
  let probe = startProbe();
  return async (signal, command) => {
    const asked = probe;
    probe = startProbe();
    const isFromKeyboard = (signal === "SIGINT" || signal === "SIGQUIT") && Deno.stdin.isTerminal();
    if (asked ? !await echoes(asked) : isFromKeyboard) return;
    try {
      command.kill(signal);
    } catch {
      // The command has ended meanwhile.
    }
  };
}
