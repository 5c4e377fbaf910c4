// The saved games' SQLite files. IndexedDB holds them, and each worker plays on a copy in its own memory.
// Every stored file has a stamp, and is replaced only by a worker that started from that stamp. So tabs need no lock,
// which one that the phone had frozen would never give back.

const FOLDERS = ["/saves/games", "/saves/deleted", "/saves/library"];

// The stamp of each file that this worker has copied. A copy is dated 0 until something writes to it.
const held = new Map();

const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** What `use` makes of the stamps and the files, once all that it wrote is on the disk. */
async function transaction(mode, use) {
  // Safari drops the connections of a page in the background, so none is kept.
  const opening = indexedDB.open("arbitro", 1);
  opening.onupgradeneeded = () => ["stamps", "files"].map((name) => opening.result.createObjectStore(name));
  const database = await outcomeOf(opening);
  try {
    const open = database.transaction(["stamps", "files"], mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      open.oncomplete = resolve;
      open.onabort = () => reject(open.error ?? new Error("aborted"));
    });
    const used = use(open.objectStore("stamps"), open.objectStore("files"));
    used.catch(() => open.abort()).catch(() => {});
    return (await Promise.all([used, ended]))[0];
  } finally {
    database.close();
  }
}

async function readAll(stamps) {
  const [paths, values] = await Promise.all([stamps.getAllKeys(), stamps.getAll()].map(outcomeOf));
  return new Map(paths.map((path, at) => [path, values[at]]));
}

function copies(FS) {
  for (const folder of FOLDERS) FS.mkdirTree(folder);
  const paths = FOLDERS.flatMap((folder) => FS.readdir(folder).map((name) => `${folder}/${name}`));
  return paths.filter((path) => !path.endsWith("."));
}

const untouched = (FS, path) => held.has(path) && FS.stat(path).mtime.getTime() === 0;

function hold(FS, path, stamp) {
  FS.utime(path, 0, 0);
  held.set(path, stamp);
}

/** Makes the copies the same as what is stored. A change that was not stored is dropped. */
export function load(FS) {
  return transaction("readonly", async (stamps, files) => {
    const stored = await readAll(stamps);
    for (const path of copies(FS)) {
      if (!untouched(FS, path) || held.get(path) !== stored.get(path)) FS.unlink(path);
    }
    const present = new Set(copies(FS));
    for (const path of held.keys()) if (!present.has(path)) held.delete(path);
    for (const [path, stamp] of stored) {
      if (present.has(path)) continue;
      FS.writeFile(path, await outcomeOf(files.get(path)), { canOwn: true });
      hold(FS, path, stamp);
    }
  });
}

/** Stores all that has changed since `load`. False, with nothing stored, if another worker changed it first. */
export async function store(FS) {
  const present = copies(FS);
  const written = present.filter((path) => !untouched(FS, path));
  const gone = [...held.keys()].filter((path) => !present.includes(path));
  const stamp = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const first = await transaction("readwrite", async (stamps, files) => {
    const stored = await readAll(stamps);
    if ([...written, ...gone].some((path) => stored.get(path) !== held.get(path))) return false;
    for (const path of written) {
      files.put(FS.readFile(path), path);
      stamps.put(stamp, path);
    }
    for (const path of gone) {
      files.delete(path);
      stamps.delete(path);
    }
    return true;
  });
  if (first) for (const path of written) hold(FS, path, stamp);
  return first;
}
