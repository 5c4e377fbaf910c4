// Runs bytecode.py under Pyodide: `node bytecode.js PACKAGE WHEELS CACHE OUT`.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// With a fixed seed, the same sources give the same bytes, and phones do not download them again.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const [at, place] of ["/package", "/wheels", "/cache", "/out"].entries()) {
  pyodide.mountNodeFS(place, process.argv[2 + at]);
}
try {
  pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
