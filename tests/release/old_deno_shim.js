// Put before the bundle, it supplies what Deno 1.41 lacks. That Deno is only a vehicle for testing `deno compile`.
import * as shimBuffer from "node:buffer";
import * as shimEvents from "node:events";
import * as shimPath from "node:path";
import * as shimUrl from "node:url";
import * as shimZlib from "node:zlib";

{
  const builtins = { buffer: shimBuffer, events: shimEvents, path: shimPath, url: shimUrl, zlib: shimZlib };
  globalThis.process = { getBuiltinModule: (name) => builtins[name.replace("node:", "")] };
  URL.parse ??= (text, base) => URL.canParse(text, base) ? new URL(text, base) : null;
  Deno.errors.NotCapable ??= Deno.errors.PermissionDenied;
  Deno.createHttpClient = () => undefined;
}
