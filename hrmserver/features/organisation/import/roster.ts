import type { Reading } from '@/hrmserver/platform/sheets/cells';
import { groupBy } from '@/lib/common/group-by';
import type { Listed } from './company';

type Person = Pick<Listed, 'id' | 'loginName' | 'name' | 'staffNo' | 'status'>;

/** Everyone as they will be after an import, for finding whom a cell names. */
export class Roster {
  readonly #byId: Map<number, Person>;
  readonly #byLogin: Map<string, Person>;
  readonly #byStaffNo: Map<string, Person>;
  readonly #byName: Map<string, Person[]>;

  /** Of two with one id, the later counts. */
  constructor(people: Person[]) {
    this.#byId = new Map(people.map((one) => [one.id, one]));
    const all = [...this.#byId.values()];
    this.#byLogin = new Map(all.map((one) => [one.loginName.toLowerCase(), one]));
    this.#byStaffNo = new Map(all.map((one) => [one.staffNo, one]));
    this.#byName = groupBy(all, ({ name }) => name);
  }

  nameOf(id: number | null): string {
    return this.#byId.get(id ?? 0)?.name ?? '';
  }

  /** By login name, staff number, name, or `name (login name)`. `current` may have left since. */
  find(cell: string, current: number | null): Reading<number> {
    const login = /[(（]([^(（]+)[)）]$/.exec(cell)?.[1] ?? cell;
    const mayBe = (one?: Person): one is Person => one?.status === 'active' || one?.id === current;
    const exact = [this.#byLogin.get(login.toLowerCase()), this.#byStaffNo.get(cell)].filter(mayBe);
    const [one, other] = new Set(exact.length > 0 ? exact : this.#byName.get(cell)?.filter(mayBe));
    if (one && !other) return { value: one.id };
    const shown = cell.slice(0, 64);
    if (!one || !other) {
      const zh = `在职员工和本次导入中都没有“${shown}”`;
      return { fault: { zh, en: `Nobody active, or in this import, is “${shown}”` } };
    }
    const example = `${one.name} (${one.loginName})`;
    const zh = `“${shown}”对应多人，请加上登录名，如 ${example}`;
    return {
      fault: { zh, en: `“${shown}” fits several people; add the login name, as in ${example}` },
    };
  }
}

/** The people who would be their own manager, at any remove. */
export function inLoops(managerOf: Map<number, number | null>): Set<number> {
  const looped = new Set<number>();
  const walkOf = new Map<number, number>();
  for (const start of managerOf.keys()) {
    let id: number | null | undefined = start;
    for (; id && !walkOf.has(id); id = managerOf.get(id)) walkOf.set(id, start);
    if (!id || walkOf.get(id) !== start) continue;
    for (; id && !looped.has(id); id = managerOf.get(id)) looped.add(id);
  }
  return looped;
}
