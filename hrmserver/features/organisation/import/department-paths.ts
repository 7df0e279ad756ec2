import type { Reading } from '@/hrmserver/platform/sheets/cells';
import type { Text } from '@/lib/common/locale';
import { DEEPEST_DEPARTMENT, departmentForm } from '@/lib/contract/organisation';
import type { TreeNode } from '../departments/tree-rules';

const MAX_NEW_DEPARTMENTS = 5000;

function namesIn(path: string): string[] {
  return path
    .split(/[/／\\>＞]/)
    .map((name) => name.trim())
    .filter(Boolean);
}

/** The tree by path, with the departments that an import would add. Those have ids below zero. */
export class DepartmentPaths {
  readonly added: TreeNode[] = [];
  readonly #nodes = new Map<number, TreeNode>();
  readonly #byName = new Map<string, TreeNode[]>();
  readonly #byPath = new Map<string, number>();

  /** `stored` has each department after its parent. */
  constructor(stored: TreeNode[]) {
    for (const node of stored) this.#note(node);
  }

  /** The department and those above it, from the top. */
  lineOf(id: number | null): TreeNode[] {
    const node = id === null ? undefined : this.#nodes.get(id);
    return node ? [...this.lineOf(node.parentId), node] : [];
  }

  pathOf(id: number | null): string {
    return this.lineOf(id)
      .map(({ name }) => name)
      .join('/');
  }

  nameOf(id: number): string {
    return this.#nodes.get(id)?.name ?? '';
  }

  /**
   * Places each path, adding what is missing where `mayAddUnder` allows. Those that may begin inside
   * another go last, so that the order of a file's rows changes nothing.
   */
  placeAll(
    paths: string[],
    mayAddUnder: (parentId: number | null) => boolean,
  ): Map<string, Reading<number>> {
    const split = [...new Set(paths)].map((path) => ({ path, names: namesIn(path) }));
    const depths = new Map<string | undefined, number>();
    for (const { names } of split) {
      names.forEach((name, at) => depths.set(name, Math.max(at, depths.get(name) ?? 0)));
    }
    const depthOf = ({ names }: { names: string[] }): number => depths.get(names[0]) ?? 0;
    split.sort((a, b) => depthOf(a) - depthOf(b));
    return new Map(split.map(({ path, names }) => [path, this.#place(path, names, mayAddUnder)]));
  }

  #note(node: TreeNode): void {
    this.#nodes.set(node.id, node);
    this.#byName.set(node.name, [...(this.#byName.get(node.name) ?? []), node]);
    this.#byPath.set(this.pathOf(node.id), node.id);
  }

  #place(
    path: string,
    names: string[],
    mayAddUnder: (parentId: number | null) => boolean,
  ): Reading<number> {
    // A name may itself hold a slash, so the text is tried whole first.
    const exact = this.#byPath.get(path);
    if (exact) return { value: exact };
    const [first = '', ...rest] = this.#byName.has(path) ? [path] : names;
    const called = this.#byName.get(first) ?? [];
    const top = called.find(({ parentId }) => parentId === null);
    if (!top && called.length > 1) {
      const example = this.pathOf(called[0]?.id ?? null);
      const zh = `有多个部门叫“${first}”，请写完整路径，如 ${example}`;
      const en = `Several departments are called “${first}”; give the whole path, such as ${example}`;
      return { fault: { zh, en } };
    }

    let id = (top ?? called[0])?.id ?? null;
    for (const name of id === null ? [first, ...rest] : rest) {
      const parentId: number | null = id;
      const child = this.#byName.get(name)?.find((node) => node.parentId === parentId);
      const fault = child ? undefined : this.#faultInAdding(name, parentId, mayAddUnder);
      if (fault) return { fault };
      id = child?.id ?? this.#add(name, parentId);
    }
    return { value: id ?? 0 };
  }

  #add(name: string, parentId: number | null): number {
    const node = { id: -this.added.length - 1, parentId, name };
    this.added.push(node);
    this.#note(node);
    return node.id;
  }

  #faultInAdding(
    name: string,
    parentId: number | null,
    mayAddUnder: (parentId: number | null) => boolean,
  ): Text | undefined {
    if (!departmentForm.shape.name.safeParse(name).success) {
      return { zh: '部门名称为空或过长', en: "A department's name is empty or too long" };
    }
    if (!mayAddUnder(parentId)) {
      return {
        zh: `部门“${name}”不存在，您也无权在该位置新建部门`,
        en: `There is no department “${name}”, and you may not add one there`,
      };
    }
    if (this.lineOf(parentId).length >= DEEPEST_DEPARTMENT) {
      return {
        zh: `部门最多 ${DEEPEST_DEPARTMENT} 级`,
        en: `The tree can be ${DEEPEST_DEPARTMENT} levels deep at most`,
      };
    }
    if (this.added.length < MAX_NEW_DEPARTMENTS) return undefined;
    return {
      zh: `一次最多新建 ${MAX_NEW_DEPARTMENTS} 个部门`,
      en: `At most ${MAX_NEW_DEPARTMENTS} departments can be added at once`,
    };
  }
}
