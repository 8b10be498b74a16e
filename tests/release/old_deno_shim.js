// This code is put before the bundle, and supplies what Deno 1.41 lacks. That Deno is used only to test `deno compile`.
import * as shimBuffer from "node:buffer";
import * as shimEvents from "node:events";
import * as shimPath from "node:path";
import * as shimUrl from "node:url";
import * as shimZlib from "node:zlib";

{
  const builtins = { buffer: shimBuffer, events: shimEvents, path: shimPath, url: shimUrl, zlib: shimZlib };
  globalThis.process = { getBuiltinModule: (name) => builtins[name.replace("node:", "")] };
  globalThis.Buffer ??= shimBuffer.Buffer;
  URL.parse ??= (text, base) => URL.canParse(text, base) ? new URL(text, base) : null;
  Deno.errors.NotCapable ??= Deno.errors.PermissionDenied;
  Set.prototype.intersection ??= function (other) {
    return new Set([...this].filter((each) => other.has(each)));
  };
  Set.prototype.union ??= function (other) {
    return new Set([...this, ...other.keys()]);
  };
  Set.prototype.difference ??= function (other) {
    return new Set([...this].filter((each) => !other.has(each)));
  };
  Set.prototype.isDisjointFrom ??= function (other) {
    return this.intersection(other).size === 0;
  };
  Set.prototype.isSubsetOf ??= function (other) {
    return this.difference(other).size === 0;
  };
  Set.prototype.symmetricDifference ??= function (other) {
    return new Set([...this, ...other].filter((each) => this.has(each) !== other.has(each)));
  };
  for (const { prototype } of [Map, WeakMap]) {
    prototype.getOrInsertComputed ??= function (key, compute) {
      if (!this.has(key)) this.set(key, compute(key));
      return this.get(key);
    };
    prototype.getOrInsert ??= function (key, value) {
      return this.getOrInsertComputed(key, () => value);
    };
  }
  Uint8Array.prototype.toHex ??= function () {
    return shimBuffer.Buffer.from(this).toString("hex");
  };
  RegExp.escape ??= (text) =>
    text.replace(/[^\w\u0080-\uffff]/g, (each) => `\\x${each.charCodeAt(0).toString(16).padStart(2, "0")}`);
  Response.prototype.bytes ??= async function () {
    return new Uint8Array(await this.arrayBuffer());
  };
  // A file lock is unstable in this version, and using one would end the process.
  Deno.FsFile.prototype.lock = () => Promise.resolve();
  Deno.createHttpClient = () => undefined;
  // Only Deno 2 gives the working directory without a permission, so the main thread passes it as the worker's name.
  if ("WorkerGlobalScope" in globalThis) Deno.cwd = () => self.name;
  else {
    globalThis.Worker = class extends Worker {
      constructor(url, options) {
        super(url, { ...options, name: Deno.cwd() });
      }
    };
  }
}
