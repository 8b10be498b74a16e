// Serves the named apps, or all three, until the process is stopped: deno run -A tests/hybrid/main.ts [NAME...]
import { LIBRARIES, startHybridApp } from "./server.ts";

for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(LIBRARIES)) {
  const { url } = await startHybridApp(name);
  console.log(`${name} ${url} (what it has saved: ${url}/events)`);
}
