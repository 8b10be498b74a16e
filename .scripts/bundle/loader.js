// The bundle's module loader. bundle.ts writes each thread's code as a CommonJS function, and appends this file to it.

/**
 * Runs a thread's code, and returns its exports. `packages` returns the compressed packages by name, and `wasm` imports
 * the file that has the codecs and grammars.
 */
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
    // The WASM modules are loaded only by `import()`, so a promise can be returned for them.
    if (name.includes("/wasm/")) return wasm().then((file) => unpack(file.default[name]));
    const exports = new Proxy(() => {}, {
      get: (_, key) => load(name)[key],
      // When a file has both default and named imports, the bundler reads the names from an object that inherits from
      // this proxy's prototype, and calls the proxy itself as the default export.
      getPrototypeOf: () => exports,
      apply: (_, __, args) => load(name).default(...args),
    });
    return exports;
  }

  return evaluate(code);
}
