type Side = 'request' | 'reply';
type Schemas = Record<string, any>;

const LEAST = ['minimum', 'minLength', 'minItems'];
const MOST = ['maximum', 'maxLength', 'maxItems'];

function choicesOf(schema: any): any[] {
  if (Array.isArray(schema.type)) return schema.type.map((type: string) => ({ ...schema, type }));
  return (schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ?? [schema];
}

const valuesOf = (schema: any) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);

/** What a program that was written against `old` would trip over in `now`. */
export function breaksIn(old: any, now: any): string[] {
  function compare(side: Side, place: string, was: any, is: any): string[] {
    if (!is) return [`${place} is gone`];
    // A schema that refers to itself is compared where it stands.
    if (was.$ref ?? is.$ref) return was.$ref === is.$ref ? [] : [`${place} has another shape`];
    const [before, after] = [choicesOf(was), choicesOf(is)];
    if (before.length + after.length > 2) {
      const fits = (one: any, other: any) => compare(side, place, one, other).length === 0;
      const isKept =
        side === 'request'
          ? before.every((one) => after.some((other) => fits(one, other)))
          : after.every((other) => before.some((one) => fits(one, other)));
      return isKept ? [] : [`${place} has another shape`];
    }
    const isWider = side === 'request' ? !is.type : !was.type;
    if (isWider) return [];
    if (was.type !== is.type) return [`${place} was ${was.type} and is ${is.type}`];

    const found: string[] = [];
    if (side === 'request') {
      const allowed = valuesOf(is);
      if (allowed && !valuesOf(was)?.every((value: unknown) => allowed.includes(value)))
        found.push(`${place} takes fewer values`);
      const isTighter =
        LEAST.some((key) => (is[key] ?? -Infinity) > (was[key] ?? -Infinity)) ||
        MOST.some((key) => (is[key] ?? Infinity) < (was[key] ?? Infinity)) ||
        (is.pattern && is.pattern !== was.pattern);
      if (isTighter) found.push(`${place} has a tighter limit`);
    }
    const [needs, promises] = side === 'request' ? [is, was] : [was, is];
    for (const name of needs.required ?? []) {
      if (!promises.required?.includes(name))
        found.push(
          `${place}.${name} ${side === 'request' ? 'is now required' : 'may now be missing'}`,
        );
    }
    for (const [name, field] of Object.entries(was.properties ?? {}))
      found.push(...compare(side, `${place}.${name}`, field, is.properties?.[name]));
    for (const key of ['items', 'additionalProperties'])
      if (was[key] && typeof was[key] === 'object')
        found.push(...compare(side, `${place}[]`, was[key], is[key]));
    return found;
  }

  /** Its parameters and its body, as one object. */
  function requestOf({ parameters, requestBody }: any) {
    const [body] = Object.values<any>(requestBody?.content ?? {});
    const properties: Schemas = { ...body?.schema.properties };
    for (const { name, schema } of parameters) properties[name] = schema;
    const required = parameters.filter((one: any) => one.required).map((one: any) => one.name);
    return {
      type: 'object',
      properties,
      required: [...required, ...(body?.schema.required ?? [])],
    };
  }
  const formatOf = ({ requestBody, responses }: any) =>
    JSON.stringify([Object.keys(requestBody?.content ?? {}), responses[200].content]);

  return Object.entries<Schemas>(old.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, was]) => {
      const [name, is] = [`${method.toUpperCase()} ${path}`, now.paths[path]?.[method]];
      if (!is) return [`${name} is gone`];
      if (formatOf(was) !== formatOf(is)) return [`${name} has another format`];
      const [reply, newReply] = [old, now].map(
        ({ components }) => components.schemas[was.operationId],
      );
      return [
        ...compare('request', `${name} request`, requestOf(was), requestOf(is)),
        ...(reply ? compare('reply', `${name} reply`, reply, newReply) : []),
      ];
    }),
  );
}
