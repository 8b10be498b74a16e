// The end of the bundle. bundle.ts writes `host`, `guest`, `packed` and `leftOut` above it.

function evaluate(factory) {
  const module = { exports: {} };
  factory(module, module.exports, require);
  return module.exports;
}

const loaded = new Map();

function load(name) {
  if (name.startsWith("node:")) return globalThis.process.getBuiltinModule(name);
  if (leftOut.includes(name)) throw new Error(`${name} is left out of the bundle, but was used`);
  if (!loaded.has(name)) {
    const source = load("node:zlib").brotliDecompressSync(load("node:buffer").Buffer.from(packed()[name], "base64"));
    loaded.set(name, evaluate(new Function("module", "exports", "require", source.toString())));
  }
  return loaded.get(name);
}

/** A module is unpacked and run only when one of its exports is first used. */
function require(name) {
  const exports = new Proxy(() => {}, {
    get: (_, key) => load(name)[key],
    // Beside a default import, the bundler reads names from an heir of our prototype, and calls us as the default.
    getPrototypeOf: () => exports,
    apply: (_, __, args) => load(name).default(...args),
  });
  return exports;
}

if ("WorkerGlobalScope" in globalThis) evaluate(guest).main();
else evaluate(host).main(import.meta.url);
