import type * as z from 'zod';
import type { Read } from './call';

/**
 * Makes any server's reply fit its schema, and never fails. An existing server may add fields,
 * leave them out or null, and send ids and numbers as text or numbers. What is missing becomes
 * `undefined` where the schema allows that, and otherwise empty: '', 0, false or [].
 */
export function readReply<Schema extends z.ZodType>(schema: Schema, data: unknown): Read<Schema> {
  return fit(schema, data) as Read<Schema>;
}

function fit(schema: z.core.$ZodType, value: unknown): unknown {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'optional':
    case 'default':
      return value == null ? undefined : fit(def.innerType, value);
    case 'nullable':
      return value == null ? null : fit(def.innerType, value);
    case 'lazy':
      return fit(def.getter(), value);
    case 'pipe':
      return fit(def.in, value);
    case 'object':
      return fitObject(def.shape, value);
    case 'array':
      return listIn(value).map((item) => fit(def.element, item));
    case 'string':
    case 'enum':
      return asText(value);
    case 'union':
      return isTextOrNumber(def.options) ? asText(value) : value;
    case 'number':
      return Number(value) || 0;
    case 'boolean':
      return [true, 1, '1', 'true'].includes(value as never);
    default:
      return value;
  }
}

function fitObject(shape: z.core.$ZodShape, value: unknown): Record<string, unknown> {
  // Servers disagree on whether a list comes bare or as `{ list }`.
  const source = Array.isArray(value) ? { list: value, total: value.length } : (value ?? {});
  const fitted: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(shape)) {
    const item = fit(field, (source as Record<string, unknown>)[key]);
    if (item !== undefined) fitted[key] = item;
  }
  return fitted;
}

function listIn(value: unknown): unknown[] {
  const list = Array.isArray(value) ? value : (value as { list?: unknown } | null)?.list;
  return Array.isArray(list) ? list : [];
}

function asText(value: unknown): string {
  return value == null || typeof value === 'object' ? '' : String(value);
}

function isTextOrNumber(options: readonly z.core.$ZodType[]): boolean {
  return options.every((option) => ['string', 'number'].includes(option._zod.def.type));
}
