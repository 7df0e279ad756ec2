import type * as z from 'zod';

/** The bundled server always gives these, but no screen needs them of another. */
const DISPENSABLE = new Set(
  'page pages limit dictLabelEn deptName userName address day userCount lastTime'.split(' '),
);

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' ? 'an object' : 'a plain value';
}

const wrongKind = (at: string, value: unknown, wanted: string): string[] =>
  kindOf(value) === wanted ? [] : [`${at} is ${kindOf(value)}, not ${wanted}`];

/** A field counts as missing only if no record has it, since many servers leave out what is null. */
function objectFaults(shape: z.core.$ZodShape, values: unknown[], at: string): string[] {
  const isBareList = 'list' in shape && values.every(Array.isArray);
  if (isBareList) return faultsOf(shape.list as z.core.$ZodType, values, at);
  const wrong = values.flatMap((value) => wrongKind(at, value, 'an object'));
  if (wrong.length > 0) return wrong;
  return Object.entries(shape).flatMap(([name, field]) => {
    const given = values.map((value) => (value as Record<string, unknown>)[name]);
    const isNeeded = field._zod.optin === undefined && !DISPENSABLE.has(name);
    const isMissing = isNeeded && given.every((value) => value === undefined);
    return isMissing ? [`${at}.${name} is missing`] : faultsOf(field, given, `${at}.${name}`);
  });
}

function faultsOf(schema: z.core.$ZodType, all: unknown[], at: string): string[] {
  const values = all.filter((value) => value != null);
  if (values.length === 0) return [];
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'optional':
    case 'default':
    case 'nullable':
      return faultsOf(def.innerType, values, at);
    case 'pipe':
      return faultsOf(def.in, values, at);
    case 'object':
      return objectFaults(def.shape, values, at);
    case 'array': {
      const lists = values.map((value) => (value as { list?: unknown }).list ?? value);
      const wrong = lists.flatMap((list) => wrongKind(at, list, 'a list'));
      return wrong.length > 0 ? wrong : faultsOf(def.element, lists.flat(), `${at}[]`);
    }
    case 'string':
    case 'enum':
    case 'number':
    case 'boolean':
      return values.flatMap((value) => wrongKind(at, value, 'a plain value'));
    default:
      return [];
  }
}

/** Where `readReply` would have to make a value up. It names fields, and never what they hold. */
export function shapeFaults(schema: z.ZodType, data: unknown): string[] {
  return [...new Set(faultsOf(schema, [data], 'data'))];
}
