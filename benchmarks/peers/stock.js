/** Pyodide and NumPy as their documentation sets them up, in a worker. Posts a first result. */

const folder = new URL("pyodide/", import.meta.url).href;
const { loadPyodide } = await import(`${folder}pyodide.mjs`);
const pyodide = await loadPyodide({ indexURL: folder });
await pyodide.loadPackage(folder + new URL(import.meta.url).searchParams.get("wheel"));
postMessage(pyodide.runPython("import numpy; float(numpy.exp(numpy.zeros(3)).sum())"));

export {};
