import type { Text } from '@/lib/common/locale';
import type { AuditAction } from './audit';

export type EditActions = Record<'add' | 'change' | 'remove', AuditAction>;

/** The three entries of a plain kind of record. `what.en` comes with its article. */
export function editActions(key: string, what: Text, fields: AuditAction['fields']): EditActions {
  const action = (verb: string, zh: string, en: string): AuditAction => ({
    name: `${key}.${verb}`,
    label: { zh: `${zh}${what.zh}`, en: `${en} ${what.en}` },
    fields,
  });
  return {
    add: action('add', '新增', 'Added'),
    change: action('change', '修改', 'Changed'),
    remove: action('delete', '删除', 'Deleted'),
  };
}

/** A row's values as the log takes them. */
export function asText(row: object): Record<string, string> {
  return Object.fromEntries(
    Object.entries(row).map(([name, value]) => [name, String(value ?? '')]),
  );
}
