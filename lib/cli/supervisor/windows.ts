// Starts a batch file on Windows. Commands such as mvn, npx and gradlew are batch files there, and only cmd.exe runs
// those. cmd.exe reads its arguments as code, so each one is quoted by the rules that Rust's standard library uses.
//
// Example: `mvn test -Dname=a&b` becomes cmd.exe /e:on /v:off /d /s /c ""C:\maven\mvn.cmd" test "-Dname=a&b"".
import { win32 } from "node:path";

const DEFAULT_ENDINGS = ".COM;.EXE;.BAT;.CMD";

export interface Lookup {
  variable(name: string): string | undefined;
  isFile(path: string): boolean;
}

/** Finds a program as cmd.exe does: in the working directory and then on the PATH, with each ending in PATHEXT. */
function findProgram(name: string, { variable, isFile }: Lookup): string | undefined {
  const folders = /[/\\]/.test(name) ? [""] : ["", ...variable("PATH")?.replaceAll('"', "").split(";") ?? []];
  const endings = (variable("PATHEXT") ?? DEFAULT_ENDINGS).split(";").filter(Boolean);
  // Node.js and Maven put a shell script with no ending beside each batch file, and Windows cannot run that script.
  const names = [...win32.extname(name) ? [name] : [], ...endings.map((ending) => name + ending)];
  return folders.flatMap((folder) => names.map((each) => win32.join(folder, each))).find(isFile);
}

function quote(word: string): string {
  if (/[\r\n]/.test(word)) throw new Error("a batch file cannot take an argument that has a line break");
  // `%cd:~,%` expands to nothing. Put after each percent sign, it keeps `%NAME%` from being expanded.
  return `"${word.replace(/(\\*)("|$)/g, "$1$1$2$2").replaceAll("%", "%%cd:~,%")}"`;
}

/** Returns the raw command line that runs `command` through cmd.exe, or undefined if its program is no batch file. */
export function wrapBatchFile([name, ...args]: string[], lookup: Lookup): string[] | undefined {
  const path = findProgram(name, lookup);
  if (!path || !/\.(bat|cmd)$/i.test(path)) return undefined;
  const words = [quote(path), ...args.map((arg) => /^[\w#$*+./:?@-]+$/.test(arg) ? arg : quote(arg))];
  return [lookup.variable("ComSpec") ?? "cmd.exe", "/e:on", "/v:off", "/d", "/s", "/c", `"${words.join(" ")}"`];
}
