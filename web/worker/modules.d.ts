// Modules that the build makes up.

declare module "logreg:catalogue" {
  /** What `logreg.catalogue.catalogue()` returned at build time. */
  const catalogue: any;
  export default catalogue;
}

declare module "logreg:assets" {
  type Asset = import("./download.js").Asset;
  /** The gzip files of the runtime. `boot`, `first` and `later` are packs. */
  const assets: { worker: Asset; wasm: Asset; boot: Asset; first: Asset[]; later: Asset[] };
  export default assets;
}

declare module "logreg:packs" {
  /** The path and size of each file, in order, by pack. */
  const packs: Record<string, [string, number][]>;
  export default packs;
}

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: (settings: any) => Promise<any>;
  export default createPyodideModule;
}
