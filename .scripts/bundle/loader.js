// Stands in each of the bundle's threads, after that thread's code, which bundle.ts writes as a CommonJS function.

/** The thread's exports. `packages` gives compressed modules by name, and `wasm` imports the file that has the rest. */
// deno-lint-ignore no-unused-vars
function start(code, packages = () => ({}), wasm) {
  const loaded = new Map();

  function evaluate(factory) {
    const module = { exports: {} };
    factory(module, module.exports, require);
    return module.exports;
  }

  function unpack(packed) {
    const source = load("node:zlib").brotliDecompressSync(load("node:buffer").Buffer.from(packed, "base64"));
    return evaluate(new Function("module", "exports", "require", source.toString()));
  }

  function load(name) {
    if (name.startsWith("node:")) return globalThis.process.getBuiltinModule(name);
    if (!loaded.has(name)) {
      const packed = packages()[name];
      if (!packed) throw new Error(`${name} is left out of the bundle, but was used`);
      loaded.set(name, unpack(packed));
    }
    return loaded.get(name);
  }

  /** A module is unpacked and run only when one of its exports is first used. */
  function require(name) {
    // These are reached by `import()` alone, so a promise will do.
    if (name.includes("/wasm/")) return wasm().then((file) => unpack(file.default[name]));
    const exports = new Proxy(() => {}, {
      get: (_, key) => load(name)[key],
      // Beside a default import, the bundler reads names from an heir of our prototype, and calls us as the default.
      getPrototypeOf: () => exports,
      apply: (_, __, args) => load(name).default(...args),
    });
    return exports;
  }

  return evaluate(code);
}
