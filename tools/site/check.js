// Starts Python from the packs alone, and imports some modules: `node check.js FOLDER MODULE...`.
// The folder holds the packs, and the scripts of the page's site/.
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const [folder, ...modules] = process.argv.slice(2);
const { addGeos, startPython } = await import(pathToFileURL(`${folder}/python.js`));
const read = (pack) => gunzipSync(readFileSync(`${folder}/${pack}`));

try {
  const pyodide = await startPython(loadPyodide, ["core", "rules", "extras", "geometry"].map(read), {
    stdLibURL: devNull,
  });
  await addGeos(pyodide, () => import("geos-wasm"));
  for (const name of modules) pyodide.pyimport(name);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
