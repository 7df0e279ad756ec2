import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { inProject } from './project.mjs';

const NOT_BUILT = /\.test\.tsx?$|(^|\/)testing$/;

/**
 * @param {string} entry
 * @returns {string[]}
 */
function filesUnder(entry) {
  const stats = statSync(inProject(entry), { throwIfNoEntry: false });
  if (!stats || NOT_BUILT.test(entry)) return [];
  if (!stats.isDirectory()) return [entry];
  return readdirSync(inProject(entry))
    .sort()
    .flatMap((name) => filesUnder(`${entry}/${name}`));
}

/**
 * Of names and contents, not times: switching branch and back needs no new build.
 * @param {string[]} entries files and folders of the project
 */
export function sourceHash(entries) {
  const hash = createHash('sha256');
  for (const file of entries.flatMap(filesUnder)) {
    hash.update(`${file}\0`).update(readFileSync(inProject(file)));
  }
  return hash.digest('hex');
}
