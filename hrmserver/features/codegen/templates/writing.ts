import { camelCase, type Column } from '../columns';
import type { Generator } from '../tables';

export interface GeneratedFile {
  path: string;
  content: string;
}

/** A feature as the templates see it. Names in code always get a prefix or suffix. */
export interface Feature extends Pick<Generator, 'tableName' | 'feature' | 'titleZh' | 'titleEn'> {
  /** `officeAsset`, and `OfficeAsset`. */
  name: string;
  Name: string;
  columns: Column[];
  inForm: Column[];
  /** Those that a reply carries. The rest never leave the server. */
  shown: Column[];
  searched: Column[];
  filtered: Column[];
  hasVersion: boolean;
}

export function featureOf(generator: Generator): Feature {
  const name = camelCase(generator.feature);
  const columns = generator.columns.filter(({ kind }) => kind !== 'other');
  return {
    ...generator,
    name,
    Name: camelCase(`-${name}`),
    columns,
    inForm: columns.filter(({ inForm }) => inForm),
    shown: columns.filter(({ inForm, inList }) => inForm || inList),
    searched: columns.filter(({ inQuery, dictType }) => inQuery && !dictType),
    filtered: columns.filter(({ inQuery, dictType }) => inQuery && dictType),
    hasVersion: columns.some(({ kind }) => kind === 'version'),
  };
}

/** Any text as a string in code. Nothing that a person typed gets into a file another way. */
export function quoted(text: string): string {
  const inner = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'");
  return `'${inner.replace(/[\u2028\u2029]/g, ' ')}'`;
}

export function inBoth(zh: string, en: string): string {
  return `{ zh: ${quoted(zh)}, en: ${quoted(en)} }`;
}

export function lines(indent: number, items: (string | false)[]): string {
  return items.flatMap((item) => (item ? ' '.repeat(indent) + item : [])).join('\n');
}

/** Puts before `body` the imports that it uses, of those offered. `* as z` is a namespace. */
export function file(path: string, offered: Record<string, string[]>, body: string): GeneratedFile {
  const code = body.replace(/'(?:[^'\\\n]|\\.)*'/g, "''");
  const isUsed = (name: string): boolean =>
    new RegExp(`(?<![\\w$]|(?<!\\.\\.)\\.)${name.split(' ').at(-1)}(?![\\w:=])`).test(code);
  const imports = Object.entries(offered).flatMap(([from, names]) => {
    const used = names.filter(isUsed);
    if (used[0]?.includes('* as')) return `import ${used[0]} from '${from}';`;
    if (used[0]?.startsWith('default'))
      return `import ${used[0].split(' ').at(-1)} from '${from}';`;
    if (used.length > 0 && used.every((name) => name.startsWith('type '))) {
      return `import type { ${used.map((name) => name.slice(5)).join(', ')} } from '${from}';`;
    }
    return used.length > 0 ? `import { ${used.join(', ')} } from '${from}';` : [];
  });
  return {
    path,
    content: `${imports.join('\n')}\n\n${body.trim().replace(/([[{(,])\n\n(?= *[\]}])/g, '$1\n')}\n`,
  };
}
