// Starts Python from the packs. The build does the same under Node, to check them.
import { functionsOf } from "./geos.js";
import { LIBRARY, unpack } from "./packs.js";

// Pyodide's own list of packages is not used, but it must have one.
const NO_PACKAGES = { info: { abi_version: "2026_0" }, packages: {} };

export function startPython(loadPyodide, packs, options) {
  return loadPyodide({
    lockFileContents: NO_PACKAGES,
    env: { PYTHONPATH: LIBRARY, PYDANTIC_DISABLE_PLUGINS: "__all__" },
    fsInit: async (FS) => {
      for (const pack of packs) unpack(FS, pack);
    },
    ...options,
  });
}

/** Gives Python the GEOS in the geometry pack. `importText` imports a module from its source. */
export async function addGeos(pyodide, importText) {
  const geos = await importText(pyodide.FS.readFile(`${LIBRARY}/geos.js`));
  const plain = (given) => (given instanceof pyodide.ffi.PyProxy ? given.toJs() : given);
  const forPython = ([name, call]) => [name, (...given) => pyodide.toPy(call(...given.map(plain)))];
  const functions = Object.entries(await functionsOf(geos.default));
  pyodide.registerJsModule("geos_wasm", Object.fromEntries(functions.map(forPython)));
}
