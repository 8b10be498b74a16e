// Runs the released server in a JVM of its own, and answers the calls of its stand-ins (see Device.java).
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const JAVA_OPTIONS = [
  // The classes that are converted from the APK have no stack maps, so they would fail verification.
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:-BytecodeVerificationRemote",
  // The tests start many short-lived JVMs, so start-up time matters more than peak speed.
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  // Without this, each reply waits 40 ms for a TCP acknowledgement.
  "-Dsun.net.httpserver.nodelay=true",
  "-Djava.awt.headless=true",
];

/** `answer(method, args)` gives the reply to a call. Resolves once the server listens on `port`. */
export async function startJvm(answer) {
  const args = [...JAVA_OPTIONS, "-cp", Deno.env.get("ANDROID_SERVER_CLASS_PATH"), "device.Main"];
  const child = spawn("java", args, { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout });
  const [port] = await Promise.race([
    once(lines, "line"),
    exited.then(() => Promise.reject(new Error("The Android server did not start"))),
  ]);
  lines.on("line", (line) => {
    const { method, args } = JSON.parse(line);
    child.stdin.write(JSON.stringify(answer(method, args)) + "\n");
  });

  async function stop() {
    lines.close();
    child.stdin.end();
    await exited;
  }

  return { port: Number(port), stop };
}
