// The page's site/geos.js under Node, called by lines of JSON: `node geos_bridge.mjs GEOS_WASM SITE_GEOS`.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [library, ours] = process.argv.slice(2);
const { functionsOf } = await import(`data:text/javascript,${encodeURIComponent(readFileSync(ours, "utf8"))}`);
const functions = await functionsOf((await import(pathToFileURL(library))).default);
// JSON has no infinity and no NaN.
const spell = (number) => (typeof number === "number" && !Number.isFinite(number) ? { float: String(number) } : number);
const read = (_, value) => (value?.float ? Number(value.float) : value);

for await (const line of createInterface({ input: process.stdin })) {
  const [unused, name, given] = JSON.parse(line, read);
  functions.free(unused);
  try {
    const result = functions[name](...given);
    console.log(JSON.stringify({ result: result?.map ? Array.from(result, spell) : (spell(result) ?? null) }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
