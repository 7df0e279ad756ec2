/** Walks the contract's zod schemas, to make requests and to find each place in them. */
import type { Fields } from './wire';

export type Schema = any;
export type Path = (string | number)[];

/** Without `optional`, `default`, or a transform of a whole object or list. */
export function coreOf(schema: Schema): Schema {
  const { def } = schema._zod;
  if (def.innerType) return coreOf(def.innerType);
  if (def.type !== 'pipe') return schema;
  const taken = coreOf(def.in);
  return ['object', 'array', 'record'].includes(taken._zod.def.type) ? taken : schema;
}

export const fits = (schema: Schema, value: unknown) => schema.safeParse(value).success;

/** The choices and bounds that a schema names anywhere. */
export function factsOf(schema: Schema): { choices: unknown[]; bounds: number[] } {
  const { def, values = [] } = schema._zod;
  const parts = [def.innerType, def.in, def.out, ...(def.options ?? [])].filter(Boolean);
  const inner = parts.map(factsOf);
  const checks = (def.checks ?? []).map((check: Schema) => check._zod.def);
  const own = checks.map(({ value, minimum, maximum }: Fields) => value ?? minimum ?? maximum);
  return {
    choices: [...new Set([...values, ...inner.flatMap((one) => one.choices)])].filter(
      (one) => one != null,
    ),
    bounds: [...own, ...inner.flatMap((one) => one.bounds)].filter(Number.isFinite),
  };
}

/** Values to try for a field of this name, the likeliest first. */
export type Guess = (name: string) => unknown[];

/** A value that fits: what `known` has of it, and guesses for the rest that it needs. */
export function fill(schema: Schema, known: any, guess: Guess, name = ''): any {
  const { def } = coreOf(schema)._zod;
  if (def.type === 'object') {
    const fields: Fields = {};
    for (const [key, field] of Object.entries<Schema>(def.shape)) {
      const given = known?.[key] ?? undefined;
      if (field._zod.optin && (given === undefined || !fits(field, given))) continue;
      fields[key] = fill(field, given, guess, key);
    }
    return fields;
  }
  if (def.type === 'array') {
    const items = Array.isArray(known) && (known.length || fits(schema, [])) ? known : [undefined];
    return items.map((item) => fill(def.element, item, guess, name.replace(/s$/, '')));
  }
  if (known != null && fits(schema, known)) return known;
  if (def.type === 'record') return {};
  if (def.type === 'tuple') return def.items.map((item: Schema) => fill(item, null, guess, name));
  const { choices, bounds } = factsOf(schema);
  return [...choices, ...guess(name), ...bounds].find((value) => fits(schema, value));
}

export interface Place {
  path: Path;
  schema: Schema;
  /** The request with this value in the place, and with whatever has to be there to hold it. */
  put: (value: unknown) => Fields;
  /** What the request has there, or else a value that fits. */
  usual: any;
}

/** Every field of a request, nested ones and those that it leaves out included. */
export function placesIn(schema: Schema, request: Fields, guess: Guess): Place[] {
  function below({ schema, path, put, usual }: Place): Place[] {
    const { def } = coreOf(schema)._zod;
    const name = String(path.findLast((step) => typeof step === 'string'));
    const child = (key: string | number, part: Schema, as = name): Place => ({
      schema: part,
      path: [...path, key],
      usual: usual?.[key] ?? fill(part, undefined, guess, as),
      put: (value) =>
        put(Object.assign(typeof key === 'number' ? [...usual] : { ...usual }, { [key]: value })),
    });
    const keys = usual && typeof usual === 'object' ? Object.keys(usual) : [];
    const children: Record<string, () => Place[]> = {
      object: () => Object.entries(def.shape).map(([key, part]) => child(key, part, key)),
      array: () => [child(0, def.element, name.replace(/s$/, ''))],
      tuple: () => def.items.map((part: Schema, at: number) => child(at, part)),
      record: () => (keys.length ? keys : ['1']).map((key) => child(key, def.valueType)),
      unknown: () => (Array.isArray(usual) ? [0] : keys).map((key) => child(key, schema)),
    };
    return (children[def.type]?.() ?? []).flatMap((place) => [place, ...below(place)]);
  }
  return below({ schema, path: [], usual: request, put: (value) => value as Fields });
}
