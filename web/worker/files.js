/** Python's library as a file system whose files are fetched when they are first read. */

/** Where the standard library goes. Pyodide looks in its site-packages of its own accord. */
const ROOT = "/lib/python3.14";

/**
 * Python's environment variables.
 * @param {boolean} full Whether to start with nothing put off (see `sitecustomize.py`).
 */
export const environment = (full) => ({ PYTHONPATH: ROOT, LOGREG_LEAN_START: full ? "" : "1" });

/**
 * Create every file, empty-handed. Python sees the whole tree from the start, so imports, listings and
 * package data behave as on a disk however little has been downloaded.
 * @param {any} FS Emscripten's file system.
 * @param {Iterable<{path: string, size: number, read(): Uint8Array}>} files Paths are relative to `ROOT`.
 */
export function mount(FS, files) {
  const { MEMFS } = FS.filesystems;
  const READ_ONLY_FILE = 0o100444;
  /** @type {Map<string, unknown>} */
  const folders = new Map();
  for (const { path, size, read } of files) {
    const slash = path.lastIndexOf("/");
    const folder = `${ROOT}/${path.slice(0, slash + 1)}`;
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    const node = MEMFS.createNode(folders.get(folder), path.slice(slash + 1), READ_ONLY_FILE, 0);
    node.usedBytes = size;
    Object.defineProperty(node, "contents", { get: read });
  }
}
