import type { Column } from '../columns';
import { file, inBoth, lines, quoted, type Feature, type GeneratedFile } from './writing';

const PLATFORM = '@/hrmserver/platform';

function builderOf({ name, kind, sqlType }: Column): string {
  const [size, scale] = sqlType.match(/\d+/g) ?? [];
  if (kind === 'time')
    return `timestamp('${name}', { withTimezone: ${!sqlType.includes('without')} })`;
  if (kind === 'decimal')
    return `numeric('${name}'${size ? `, { precision: ${size}, scale: ${scale} }` : ''})`;
  if (kind === 'text') return size ? `varchar('${name}', { length: ${size} })` : `text('${name}')`;
  return sqlType === 'bigint' ? `bigint('${name}', { mode: 'number' })` : `${sqlType}('${name}')`;
}

function definitionOf(column: Column): string {
  const { field, kind, isNullable, defaultSql } = column;
  if (kind === 'key')
    return `${field}: ${builderOf(column)}.primaryKey().generatedByDefaultAsIdentity(),`;
  const fallback = defaultSql && `.default(sql.raw(${quoted(defaultSql)}))`;
  return `${field}: ${builderOf(column)}${isNullable ? '' : '.notNull()'}${fallback},`;
}

function tablesFile({ feature, name, tableName, columns }: Feature): GeneratedFile {
  return file(
    `hrmserver/features/${feature}/tables.ts`,
    {
      'drizzle-orm': ['sql'],
      'drizzle-orm/pg-core': [
        'bigint',
        'boolean',
        'date',
        'integer',
        'numeric',
        'pgTable',
        'smallint',
        'text',
        'timestamp',
        'varchar',
      ],
    },
    `
export const ${name}Table = pgTable('${tableName}', {
${lines(2, columns.map(definitionOf))}
});`,
  );
}

function storedFrom({ field, kind, isRequired }: Column): string {
  const hasBlank = !isRequired && kind !== 'text' && kind !== 'boolean';
  return `${field}: ${hasBlank ? `input.${field} === '' ? null : ` : ''}input.${field},`;
}

function shownFrom({ field, kind, isNullable }: Column): string | false {
  if (kind === 'time') return `${field}: clock.format(row.${field})${isNullable ? " ?? ''" : ''},`;
  return (
    isNullable &&
    kind !== 'integer' &&
    `${field}: row.${field} ?? ${kind === 'boolean' ? 'false' : "''"},`
  );
}

function routesFile(feature: Feature): GeneratedFile {
  const { name, Name, columns, inForm, shown, searched, hasVersion } = feature;
  const table = `${name}Table`;
  const times = columns.filter(({ kind }) => kind === 'time');
  const stamp = (stamped: Column[]): string =>
    stamped.map(({ field }) => `, ${field}: caller.clock.now()`).join('');
  const conditions = [
    searched.length > 0 &&
      `contains(input.keyword, ${searched.map(({ field }) => `${table}.${field}`).join(', ')}),`,
    ...feature.filtered.map(
      ({ field }) => `input.${field} ? eq(${table}.${field}, input.${field}) : undefined,`,
    ),
  ];
  const firstValues = stamp(
    times.filter(({ isNeeded, field }) => isNeeded || /^(created|updated)At$/.test(field)),
  );
  return file(
    `hrmserver/features/${feature.feature}/routes.ts`,
    {
      'drizzle-orm': ['and', 'desc', 'eq'],
      zod: ['type * as z'],
      [`${PLATFORM}/audit/audit`]: ['audit'],
      [`${PLATFORM}/audit/edit-actions`]: ['asText', 'editActions'],
      [`${PLATFORM}/database/lock-row`]: ['lockRow'],
      [`${PLATFORM}/database/queries`]: ['contains', 'mapPage', 'only', 'readPage'],
      [`${PLATFORM}/http/route`]: ['handle', 'type Route'],
      [`@/lib/contract/${feature.feature}`]: [
        `create${Name}`,
        `delete${Name}`,
        `list${Name}`,
        `update${Name}`,
        `type ${name}Form`,
      ],
      './tables': [table],
    },
    `
type Values = Pick<typeof ${table}.$inferInsert, ${inForm.map(({ field }) => `'${field}'`).join(' | ')}>;

const WHAT = ${inBoth(feature.titleZh, feature.titleEn)};

export const ${name}Actions = editActions('${name}', WHAT, {
${lines(
  2,
  inForm.map(({ field, labelZh, labelEn }) => `${field}: ${inBoth(labelZh, labelEn)},`),
)}
});

function valuesOf(input: z.output<typeof ${name}Form>): Values {
  return {
${lines(4, inForm.map(storedFrom))}
  };
}

export const ${name}Routes: Route[] = [
  handle(list${Name}, async ({ db, input${shown.some(({ kind }) => kind === 'time') ? ', clock' : ''} }) => {
    const where = and(
${lines(6, conditions)}
    );
    const rows = db.select().from(${table}).where(where).orderBy(desc(${table}.id));
    return mapPage(await readPage(rows, db.$count(${table}, where), input), (row) => ({
${lines(6, ['...row,', ...shown.map(shownFrom)])}
    }));
  }),

  handle(create${Name}, (caller) =>
    caller.db.transaction(async (tx) => {
      const values = { ...valuesOf(caller.input)${firstValues}${hasVersion ? ', version: 1' : ''} };
      const { id } = only(await tx.insert(${table}).values(values).returning());
      await audit(tx, caller, ${name}Actions.add, { target: String(id), after: asText(values) });
      return { id };
    }),
  ),

  handle(update${Name}, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, ${table}, WHAT, ${hasVersion ? 'caller.input' : '{ id: caller.input.id }'});
      const values = { ...valuesOf(caller.input)${stamp(times.filter(({ field }) => field === 'updatedAt'))}${hasVersion ? ', version: old.version + 1' : ''} };
      await tx.update(${table}).set(values).where(eq(${table}.id, old.id));
      const change = { target: String(old.id), before: asText(old), after: asText(values) };
      await audit(tx, caller, ${name}Actions.change, change);
    }),
  ),

  handle(delete${Name}, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, ${table}, WHAT, caller.input);
      await tx.delete(${table}).where(eq(${table}.id, old.id));
      await audit(tx, caller, ${name}Actions.remove, { target: String(old.id), before: asText(old) });
    }),
  ),
];`,
  );
}

function moduleFile({ feature, name, titleZh, titleEn }: Feature): GeneratedFile {
  return file(
    `hrmserver/features/${feature}/module.ts`,
    {
      [`${PLATFORM}/menus/edited-page`]: ['editedPage'],
      [`${PLATFORM}/module`]: ['type Module'],
      './routes': [`${name}Actions`, `${name}Routes`],
    },
    `
export const ${name}Module: Module = {
  routes: ${name}Routes,
  menus: [
    editedPage('${name}:record', {
      parent: 'system',
      path: '${name}',
      title: ${inBoth(titleZh, titleEn)},
      sort: 500,
    }),
  ],
  auditActions: Object.values(${name}Actions),
};`,
  );
}

export function serverFiles(feature: Feature): GeneratedFile[] {
  return [tablesFile(feature), routesFile(feature), moduleFile(feature)];
}
