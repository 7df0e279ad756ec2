import type { Column } from '../columns';
import { file, lines, quoted, type Feature, type GeneratedFile } from './writing';

const KIT = '@/components/ui';

function messagesFile({ feature, name, titleZh, titleEn, columns }: Feature): GeneratedFile {
  const labels = (label: 'labelZh' | 'labelEn'): string =>
    lines(
      4,
      columns
        .filter(({ inForm, inList, inQuery }) => inForm || inList || inQuery)
        .map((column) => `${column.field}: ${quoted(column[label])},`),
    );
  return file(
    `components/${feature}/messages.ts`,
    { '@/lib/client/i18n': ['defineMessages'] },
    `
export const ${name}Messages = defineMessages({
  zh: { title: ${quoted(titleZh)}, search: '搜索' },
  en: { title: ${quoted(titleEn)}, search: 'Search' },
});

export const ${name}Labels = defineMessages({
  zh: {
${labels('labelZh')}
  },
  en: {
${labels('labelEn')}
  },
});`,
  );
}

function screensFile({ feature, name, Name }: Feature): GeneratedFile {
  return file(
    `components/${feature}/screens.ts`,
    { 'next/dynamic': ['default dynamic'], [`${KIT}/screen`]: ['type Screen'] },
    `
export const ${name}Screens: Screen[] = [
  {
    path: '/system/${name}',
    bundledOnly: true,
    component: dynamic(() => import('./${feature}-list').then((module) => module.${Name}Screen)),
  },
];`,
  );
}

function gridColumnOf({ field, kind, dictType }: Column): string {
  const drawn = dictType
    ? `<DictionaryTag type={${quoted(dictType)}} value={row.${field}} />`
    : kind === 'boolean' && `(row.${field} ? '✓' : '')`;
  return `{ key: '${field}', label: labels.${field}, width: ${kind === 'time' ? 170 : 130}, grow: 1${drawn ? `, render: (row) => ${drawn}` : ''} },`;
}

function listFile(feature: Feature): GeneratedFile {
  const { name, Name, filtered, searched } = feature;
  const listed = feature.columns.filter(({ inList }) => inList);
  const filters = [
    searched.length > 0 && "{ kind: 'search', name: 'keyword', label: t.search },",
    ...filtered.map(
      ({ field }) =>
        `{ kind: 'select', name: '${field}', label: labels.${field}, options: ${field}Options },`,
    ),
  ];
  return file(
    `components/${feature.feature}/${feature.feature}-list.tsx`,
    {
      react: ['type ReactNode'],
      [`${KIT}/dictionary`]: ['DictionaryTag', 'useDictionaryOptions'],
      [`${KIT}/list/editing`]: ['useEditing'],
      [`${KIT}/list/list-page`]: ['ListPage'],
      [`${KIT}/list/use-list`]: ['useList'],
      [`${KIT}/locale`]: ['useMessages'],
      [`${KIT}/on-demand`]: ['onDemand'],
      '@/lib/contract/call': ['type Read'],
      [`@/lib/contract/${feature.feature}`]: [`delete${Name}`, `list${Name}`, `type ${name}Row`],
      './messages': [`${name}Labels`, `${name}Messages`],
    },
    `
const Editor = onDemand(async () => (await import('./${feature.feature}-dialog')).${Name}Editor);

export function ${Name}Screen(): ReactNode {
${lines(2, [
  `const t = useMessages(${name}Messages);`,
  `const labels = useMessages(${name}Labels);`,
  ...filtered.map(
    ({ field, dictType }) => `const ${field}Options = useDictionaryOptions(${quoted(dictType)});`,
  ),
])}
  const list = useList(list${Name}, {
    filters: [
${lines(6, filters)}
    ],
  });
  const editing = useEditing<Read<typeof ${name}Row>>({
    remove: delete${Name},
    refresh: [list${Name}],
    nameOf: (row) => String(row.${listed[0]?.field}),
  });
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        columns={[
${lines(10, listed.map(gridColumnOf))}
        ]}
      />
      {editing.dialog && <Editor {...editing.dialog} />}
    </>
  );
}`,
  );
}

function inputOf({ field, kind, dictType, isRequired }: Column): string {
  const shared = `name="${field}" label={labels.${field}}${isRequired ? ' required' : ''}`;
  if (kind === 'boolean') return `<CheckboxField ${shared} />`;
  if (dictType) return `<DictionaryField ${shared} type={${quoted(dictType)}} />`;
  return `<TextField ${shared}${kind === 'date' ? ' type="date"' : ''} />`;
}

function firstValueOf({ field, kind }: Column): string {
  const value = `row?.${field} ?? ${kind === 'boolean' ? 'false' : "''"}`;
  return `${field}: ${kind === 'integer' ? `String(${value})` : value},`;
}

function dialogFile({ feature, name, Name, inForm, hasVersion }: Feature): GeneratedFile {
  return file(
    `components/${feature}/${feature}-dialog.tsx`,
    {
      react: ['type ReactNode'],
      [`${KIT}/form/choice-fields`]: ['CheckboxField', 'DictionaryField'],
      [`${KIT}/form/form-dialog`]: ['FormDialog'],
      [`${KIT}/form/text-field`]: ['TextField'],
      [`${KIT}/form/use-call-form`]: ['useCallForm'],
      [`${KIT}/list/editing`]: ['type EditorProps'],
      [`${KIT}/locale`]: ['useMessages'],
      '@/lib/client/api': ['api'],
      '@/lib/contract/call': ['type Read'],
      [`@/lib/contract/${feature}`]: [
        `create${Name}`,
        `${name}Form`,
        `update${Name}`,
        `type ${name}Row`,
      ],
      './messages': [`${name}Labels`],
    },
    `
export function ${Name}Editor(props: EditorProps<Read<typeof ${name}Row>>): ReactNode {
  const { row, title, save, onClose } = props;
  const labels = useMessages(${name}Labels);
  const form = useCallForm({
    schema: ${name}Form,
    defaultValues: {
${lines(6, inForm.map(firstValueOf))}
    },
    onSubmit: (values) =>
      save(
        row
          ? api(update${Name}, { ...values, id: row.id${hasVersion ? ', version: row.version' : ''} }, { quiet: true })
          : api(create${Name}, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
${lines(6, inForm.map(inputOf))}
    </FormDialog>
  );
}`,
  );
}

export function screenFiles(feature: Feature): GeneratedFile[] {
  return [screensFile(feature), messagesFile(feature), listFile(feature), dialogFile(feature)];
}
