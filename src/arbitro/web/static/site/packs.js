// The large files. Each is gzipped by the build, because a host may not, and is named after its content.

/** The cache that the service worker shares, or nothing where the browser refuses one. */
export async function openCache(root) {
  try {
    return await caches.open(`arbitro ${root}`);
  } catch {
    return undefined;
  }
}

export const gunzip = (stream) => new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** A file's content, from the cache or else into it. `heard` is told how many more bytes have been downloaded. */
export async function download(root, path, heard) {
  const [url, cache] = [root + path, await openCache(root)];
  const kept = await cache?.match(url);
  if (kept) return gunzip(kept.body);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const chunks = [];
  const counter = new TransformStream({
    transform(chunk, onward) {
      chunks.push(chunk);
      heard(chunk.length);
      onward.enqueue(chunk);
    },
  });
  // Unzipping checks it, so half a file or a Wi-Fi's login page is never kept.
  const content = await gunzip(response.body.pipeThrough(counter));
  await cache?.put(url, new Response(new Blob(chunks))).catch(() => {});
  return content;
}

export const LIBRARY = "/library";

/** Writes a pack out in `LIBRARY`. It is a line of JSON with the size of each file by its path, and then the files. */
export function unpack(FS, content) {
  const bytes = new Uint8Array(content);
  let at = bytes.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))))) {
    const path = `${LIBRARY}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}
