// Army files, sent to be read.

import { t } from "../base/words.js";
import { request } from "./api.js";

// So many files of this size leave room in an upload for new ones.
const MOST_EARLIER = 6;
const LARGEST_KEPT = 2_000_000;
// The files last dropped on each army, which a catalogue's other files may yet complete.
const dropped = new Map();

const asBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(t("rulings.file_forbidden")));
    reader.readAsDataURL(file);
  });

/** Reads the files `picked` for a game's army `at`, and gives the reply of `/armies`. */
export async function uploadArmies(game, at, picked, packed) {
  const files = await Promise.all(picked.map(async (file) => ({ name: file.name, content: await asBase64(file) })));
  const place = `${game} ${at}`;
  const earlier = dropped.get(place) ?? [];
  const small = files.filter((_, index) => picked[index].size <= LARGEST_KEPT);
  dropped.set(place, [...small, ...earlier].slice(0, MOST_EARLIER));
  const reply = await request("armies", { body: { game, files, earlier, packed } });
  if (!reply.army.catalogue) dropped.delete(place);
  return reply;
}
