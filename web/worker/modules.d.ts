// Modules that the build makes up.

declare module "logreg:catalogue" {
  /** What `logreg.catalogue.catalogue()` returned at build time. */
  // biome-ignore lint/suspicious/noExplicitAny: its shape is declared in Python.
  const catalogue: any;
  export default catalogue;
}

declare module "logreg:assets" {
  type Asset = import("./download.js").Asset;
  /** The runtime's compressed files. Packs are needed to `boot`, for the `first` result, `soon` or seldom. */
  const assets: { worker: Asset; wasm: Asset } & Record<"boot" | "first" | "soon" | "rest", Asset[]>;
  export default assets;
}

declare module "logreg:packs" {
  /** The path and size of each file, in order, by pack. */
  const packs: Record<string, [string, number][]>;
  export default packs;
}

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: import("pyodide").PyodideConfig["createPyodideModule"];
  export default createPyodideModule;
}
