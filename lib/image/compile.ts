import { once } from "../core/collections.ts";

/** Returns a function that resolves to the compiled codec. Only the first call imports and compiles the codec. */
export function compileOnce(load: () => Promise<{ WASM_BASE64: string }>): () => Promise<WebAssembly.Module> {
  return once(async () => {
    const text = atob((await load()).WASM_BASE64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new WebAssembly.Module(bytes);
  });
}

/** WASM memory never shrinks, so a codec instance is discarded after an image that is larger than a 4K screen. */
export const MAX_KEPT_PIXELS = 9_000_000;
