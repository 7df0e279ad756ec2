import { createHash } from 'node:crypto';
import type { Call } from '@/lib/contract/call';
import { MAX_PAGE_SIZE } from '@/lib/contract/fields';
import { badShapesOf, badValuesOf, isDull } from './bad-values';
import { nameOf, type Request } from './company';
import { isAddress } from './good-requests';
import { fits, placesIn, type Guess, type Place, type Schema } from './schemas';
import { encode, jsonOf, Raw, type Fields } from './wire';

export interface Attempt {
  label: string;
  fields: Fields;
}

/** Node itself refuses one of 16 KB. */
const LONGEST_ADDRESS = 15_000;

const sorted = new Map<Schema, { taken: unknown[]; refused: unknown[] }>();

const isTaken = ({ schema }: Place, value: unknown) =>
  fits(schema, value instanceof Raw ? JSON.parse(value.json) : value);

function valuesFor(place: Place) {
  if (!sorted.has(place.schema)) {
    const all = badValuesOf(place);
    const taken = all.filter((value) => isTaken(place, value));
    sorted.set(place.schema, { taken, refused: all.filter((value) => !taken.includes(value)) });
  }
  const { taken, refused } = sorted.get(place.schema)!;
  const isAboutTime = /date|day|time|month|from|to$|until|period/i.test(String(place.path.at(-1)));
  const isFree = taken.includes("'%_\\") && !isAboutTime;
  return {
    taken: [...taken.filter((one) => !(isFree && isDull(one))), ...badShapesOf(place)],
    refused,
  };
}

/** The same for the same seed, whatever else is in the contract. */
function pick<Item>(items: Item[], count: number, seed: string): Item[] {
  const rest = [...items];
  return Array.from({ length: Math.min(count, items.length) }, (_, at) => {
    const random = createHash('md5').update(`${seed} ${at}`).digest().readUInt32BE();
    return rest.splice(random % rest.length, 1)[0]!;
  });
}

/** Whether a value here would make the server connect to a place that the test did not choose. */
function isOutside(call: Call, place: Place, value: unknown) {
  return isAddress(call, place.path.at(-1)) && isTaken(place, value);
}

/**
 * A good request with one bad value at a time. Each field gets `depth` values that its own schema
 * takes, and each call `depth` that the schema refuses; beyond 9, each field gets those too.
 */
export function attemptsOn({ call, fields }: Request, guess: Guess, depth: number) {
  const places = placesIn(call.request, fields, guess);
  const refusedIn = pick(places, depth > 9 ? Infinity : depth, nameOf(call));
  const attempts = places.flatMap((place): Attempt[] => {
    const { taken, refused } = valuesFor(place);
    const [name, own] = [place.path.join('.'), nameOf(call) + place.path];
    const count = refusedIn.includes(place) ? Math.ceil(depth / 30) : 0;
    return [...pick(taken, depth, own), ...pick(refused, count, own)]
      .filter((value) => !isOutside(call, place, value))
      .map((value) => ({
        label: `${name} = ${jsonOf([value]).slice(1, -1).slice(0, 60)}`,
        fields: place.put(value),
      }))
      .filter((attempt) => encode(call, attempt.fields).path.length < LONGEST_ADDRESS);
  });
  const last = { page: 1e6, limit: MAX_PAGE_SIZE, pageStart: 1e6, pageSize: MAX_PAGE_SIZE };
  if ('page' in call.request.shape || 'pageStart' in call.request.shape)
    attempts.push({ label: 'the last page', fields: { ...fields, ...last } });
  return attempts;
}
