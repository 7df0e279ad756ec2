import type { Column } from '../columns';
import { file, lines, type Feature, type GeneratedFile } from './writing';

const LARGEST = { smallint: '32_767', integer: '2_147_483_647', bigint: 'Number.MAX_SAFE_INTEGER' };
const LONGEST_TEXT = 2000;

function ruleOf({ kind, sqlType, isRequired }: Column): string {
  const [size, scale] = sqlType.match(/\d+/g)?.map(Number) ?? [];
  const orBlank = isRequired ? '' : ".or(z.literal('')).default('')";
  switch (kind) {
    case 'integer': {
      const largest = LARGEST[sqlType as keyof typeof LARGEST];
      return `integer(-${largest}, ${largest})${orBlank}`;
    }
    case 'decimal': {
      const places = scale ?? 2;
      const fraction = places > 0 ? `(\\.\\d{1,${places}})?` : '';
      const whole = (size ?? 18) - places;
      return `z.string().regex(/^-?${whole > 0 ? `\\d{1,${whole}}` : '0'}${fraction}$/)${orBlank}`;
    }
    case 'boolean':
      return 'z.boolean().default(false)';
    case 'date':
      return isRequired ? 'day' : "optionalDay.default('')";
    default:
      return isRequired
        ? `requiredLine(${size ?? LONGEST_TEXT})`
        : `line(${size ?? LONGEST_TEXT}).default('')`;
  }
}

function replyOf({ kind }: Column): string {
  if (kind === 'integer') return 'z.number().nullable()';
  return kind === 'boolean' ? 'z.boolean()' : 'z.string()';
}

export function contractFile(feature: Feature): GeneratedFile {
  const { name, Name, hasVersion } = feature;
  const noun = feature.feature.replaceAll('-', ' ');
  const declare = (
    constant: string,
    route: string,
    summary: string,
    right: string,
    request: string,
    reply: string,
  ): string => `
export const ${constant}${Name} = call('${route.replace(' ', ` /${name}/`)}', {
  summary: '${summary}',
  access: permission('${name}:record:${right}'),
  bundledOnly: true,
  request: ${request},
  reply: ${reply},
});`;
  const filters = feature.filtered.map(({ field }) => `, ${field}: line(100).optional()`).join('');
  const keyword = feature.searched.length > 0 ? ', keyword: line(100).optional()' : '';
  return file(
    `lib/contract/${feature.feature}.ts`,
    {
      zod: ['* as z'],
      './call': ['call', 'nothing', 'permission'],
      './fields': [
        'day',
        'id',
        'integer',
        'line',
        'optionalDay',
        'pageOf',
        'paging',
        'requiredLine',
        'version',
      ],
    },
    `
export const ${name}Form = z.object({
${lines(
  2,
  feature.inForm.map((column) => `${column.field}: ${ruleOf(column)},`),
)}
});

export const ${name}Row = z.object({
${lines(2, ['id,', ...feature.shown.map((column) => `${column.field}: ${replyOf(column)},`), hasVersion && 'version,'])}
});
${declare('list', 'GET page', `A page of ${noun} records`, 'list', `z.object({ ...paging${keyword}${filters} })`, `pageOf(${name}Row)`)}
${declare('create', 'POST create', `Add one ${noun}`, 'edit', `${name}Form`, 'z.object({ id })')}
${declare('update', 'PUT update', `Change one ${noun}`, 'edit', `${name}Form.extend({ id${hasVersion ? ', version' : ''} })`, 'nothing')}
${declare('delete', 'DELETE delete', `Delete one ${noun}`, 'edit', 'z.object({ id })', 'nothing')}`,
  );
}
