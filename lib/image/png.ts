// Calls @jsquash/png's WASM directly. The package's own wrapper holds one instance for ever, and a failed decode
// leaves that instance's stack and heap unreleased; here a failed instance is thrown away.
import { compileOnce, MAX_KEPT_PIXELS } from "./compile.ts";
import { bytesOf, type Raster } from "./raster.ts";

interface Exports {
  memory: WebAssembly.Memory;
  decode(pointer: number, length: number): number;
  encode(result: number, pointer: number, length: number, width: number, height: number, bitDepth: number): void;
  __wbindgen_malloc(length: number, align: number): number;
  __wbindgen_free(pointer: number, length: number, align: number): void;
}

class PngCodec {
  readonly #wasm: Exports;
  #decoded?: Raster;

  constructor(module: WebAssembly.Module) {
    const wbg: WebAssembly.ModuleImports = {};
    // Names end in a hash of the build. The other imports report an error, or serve 16-bit output, which is unused.
    for (const { name } of WebAssembly.Module.imports(module)) {
      wbg[name] = name.startsWith("__wbg_newwithownedu8clampedarray")
        ? (pointer: number, length: number, width: number, height: number): void => {
          this.#decoded = {
            width,
            height,
            pixels: new Uint32Array(this.#wasm.memory.buffer, pointer >>> 0, length / 4),
          };
        }
        : (): never => {
          throw new Error("the PNG codec gave up");
        };
    }
    this.#wasm = new WebAssembly.Instance(module, { wbg }).exports as unknown as Exports;
  }

  decode(bytes: Uint8Array): Raster {
    this.#wasm.decode(this.#give(bytes), bytes.length);
    const raster = this.#decoded!;
    this.#decoded = undefined;
    return raster;
  }

  free({ pixels }: Raster): void {
    this.#wasm.__wbindgen_free(pixels.byteOffset, pixels.byteLength, 1);
  }

  encode(raster: Raster): Uint8Array {
    const bytes = bytesOf(raster);
    const result = this.#wasm.__wbindgen_malloc(8, 1);
    this.#wasm.encode(result, this.#give(bytes), bytes.length, raster.width, raster.height, 8);
    const [pointer, length] = new Uint32Array(this.#take(result, 8));
    return new Uint8Array(this.#take(pointer, length));
  }

  /** The codec frees what it is given. */
  #give(bytes: Uint8Array): number {
    const pointer = this.#wasm.__wbindgen_malloc(bytes.length, 1) >>> 0;
    new Uint8Array(this.#wasm.memory.buffer).set(bytes, pointer);
    return pointer;
  }

  #take(pointer: number, length: number): ArrayBuffer {
    const copy = new Uint8Array(this.#wasm.memory.buffer, pointer >>> 0, length).slice();
    this.#wasm.__wbindgen_free(pointer, length, 1);
    return copy.buffer;
  }
}

const compiled = compileOnce(() => import("./wasm/png.ts"));
// Apart, since an encode may grow its codec's memory, which would empty the view of a decoded picture.
// Held weakly, so that their 25 MB go back to the system between one screenshot and a much later one.
const idle: { decoder?: WeakRef<PngCodec>; encoder?: WeakRef<PngCodec> } = {};

async function borrow(job: keyof typeof idle): Promise<PngCodec> {
  const module = await compiled();
  const codec = idle[job]?.deref() ?? new PngCodec(module);
  idle[job] = undefined;
  return codec;
}

/**
 * The pixels stay in the codec's memory, and are valid until they are disposed of. Copies of a whole screen would
 * leave the system's allocator holding several times their size.
 */
export async function decodePng(bytes: Uint8Array): Promise<Raster & Disposable> {
  const codec = await borrow("decoder");
  const raster = codec.decode(bytes);
  return {
    ...raster,
    [Symbol.dispose](): void {
      codec.free(raster);
      if (raster.width * raster.height <= MAX_KEPT_PIXELS) idle.decoder = new WeakRef(codec);
    },
  };
}

export async function encodePng(raster: Raster): Promise<Uint8Array> {
  const codec = await borrow("encoder");
  const bytes = codec.encode(raster);
  idle.encoder = new WeakRef(codec);
  return bytes;
}
