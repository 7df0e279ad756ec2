import type { Text } from '@/lib/common/locale';
import { DEEPEST_DEPARTMENT } from '@/lib/contract/organisation';

export interface TreeNode {
  id: number;
  parentId: number | null;
  name: string;
}

export interface Fault {
  field: 'name' | 'parentId';
  text: Text;
}

/** Why the tree can't have this department, new or changed, where it says. */
export function faultInPlacing(all: TreeNode[], placed: TreeNode): Fault | undefined {
  const others = all.filter(({ id }) => id !== placed.id);
  const parentOf = new Map([...others, placed].map(({ id, parentId }) => [id, parentId]));
  if (placed.parentId !== null && !parentOf.has(placed.parentId)) {
    return {
      field: 'parentId',
      text: { zh: '上级部门不存在', en: 'That department does not exist' },
    };
  }
  for (let above = placed.parentId; above !== null; above = parentOf.get(above) ?? null) {
    if (above !== placed.id) continue;
    const text = {
      zh: '不能移到自己或自己的下级部门之下',
      en: "A department can't go under itself or one below it",
    };
    return { field: 'parentId', text };
  }
  const depthOf = (id: number | null): number =>
    id === null ? 0 : 1 + depthOf(parentOf.get(id) ?? null);
  if ([...parentOf.keys()].some((id) => depthOf(id) > DEEPEST_DEPARTMENT)) {
    const text = {
      zh: `部门最多 ${DEEPEST_DEPARTMENT} 级`,
      en: `The tree can be ${DEEPEST_DEPARTMENT} levels deep at most`,
    };
    return { field: 'parentId', text };
  }
  if (others.some(({ parentId, name }) => parentId === placed.parentId && name === placed.name)) {
    return {
      field: 'name',
      text: {
        zh: '同一上级下已有同名部门',
        en: 'Its parent already has a department of that name',
      },
    };
  }
  return undefined;
}
