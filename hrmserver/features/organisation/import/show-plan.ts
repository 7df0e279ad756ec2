import type * as z from 'zod';
import type { Locale } from '@/lib/common/locale';
import { maskNumber, plainNumber } from '@/lib/common/personal-numbers';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import type { importedPerson } from '@/lib/contract/staff-sheets';
import { CATALOGUES } from '../catalogues';
import type { Plan, Planned } from './plan';

type Shown = z.output<typeof importedPerson>;

const NAMED_IN_A_NOTE = 12;

function actionOf({ stored, changed }: Planned): Shown['action'] {
  if (!stored) return 'add';
  return changed.length > 0 ? 'change' : 'none';
}

export function countsOf(people: Planned[]): Record<'added' | 'changed' | 'unchanged', number> {
  const count = (action: Shown['action']): number =>
    people.filter((one) => actionOf(one) === action).length;
  return { added: count('add'), changed: count('change'), unchanged: count('none') };
}

export function showPerson({ tree, roster, names }: Plan, person: Planned): Shown {
  const { source, stored, after } = person;
  // A preview must not become a way to read a number that is on record.
  const isGiven = plainNumber(source.cells.idNumber ?? '') === after.idNumber;
  const kept = stored?.seesPrivate ? maskNumber(after.idNumber) : '';
  return {
    ...after,
    row: source.number,
    action: actionOf(person),
    changed: stored ? person.changed : [],
    idNumber: isGiven ? after.idNumber : kept,
    deptName: tree.pathOf(after.deptId),
    managerName: roster.nameOf(after.managerId),
    postName: names.postId.get(after.postId ?? 0) ?? '',
  };
}

/** What the plan adds or changes beside people. */
export function notesOn({ tree, names, heads, roster }: Plan, locale: Locale): string[] {
  const groups = [
    { zh: '新建部门', en: 'New departments', items: tree.added.map(({ id }) => tree.pathOf(id)) },
    ...CATALOGUES.map(({ field }) => ({
      zh: `新建${STAFF_LABELS[field].zh}`,
      en: { postId: 'New posts', rankId: 'New ranks', entityId: 'New legal entities' }[field],
      items: [...names[field]].flatMap(([id, name]) => (id < 0 ? [name] : [])),
    })),
    {
      zh: '部门负责人',
      en: 'Department heads',
      items: [...heads].map(([id, { after }]) => `${roster.nameOf(after)} (${tree.nameOf(id)})`),
    },
  ];
  return groups
    .filter(({ items }) => items.length > 0)
    .map(({ zh, en, items }) => {
      const some = [
        ...items.slice(0, NAMED_IN_A_NOTE),
        ...(items.length > NAMED_IN_A_NOTE ? ['…'] : []),
      ];
      return locale === 'zh'
        ? `${zh}（${items.length}）：${some.join('、')}`
        : `${en} (${items.length}): ${some.join(', ')}`;
    });
}
