import { inArray, sql } from 'drizzle-orm';
import type { Db } from '../database/database';
import { departments } from '../directory/tables';
import type { Role } from './tables';

/** A department. `within` has its id and those of all the departments above it. */
export interface Place {
  id: number;
  name: string;
  within: number[];
}

export interface Reach extends Pick<Role, 'dataScope'> {
  /** The departments of the scope `chosen`. */
  chosen: Place[];
  /** Its holder's department, or null if they have none. Absent when no holder is meant. */
  home?: Place | null;
}

export async function findPlaces(db: Db, deptIds: (number | null)[]): Promise<Place[]> {
  const ids = [...new Set(deptIds)].filter((id) => id !== null);
  if (ids.length === 0) return [];
  const within = sql<number[]>`(
    with recursive line (id, parent_id) as (
      select departments.id, departments.parent_id
      union
      select above.id, above.parent_id from departments above join line on above.id = line.parent_id
    )
    select array_agg(id) from line)`;
  return db
    .select({ id: departments.id, name: departments.name, within })
    .from(departments)
    .where(inArray(departments.id, ids))
    .orderBy(departments.id);
}

export async function findPlace(db: Db, deptId: number | null): Promise<Place | null> {
  return (await findPlaces(db, [deptId]))[0] ?? null;
}

/**
 * Whether someone in department `deptId`, with these scopes, reaches all that `wanted` does. A whole
 * branch is covered only by a whole branch, since departments may be added to it later.
 */
export function covers(held: Reach[], deptId: number | null, wanted: Reach): boolean {
  const has = (scope: Role['dataScope']): boolean =>
    held.some(({ dataScope }) => dataScope === scope);
  const hasBranchOf = (place: Place): boolean =>
    has('departmentAndBelow') && deptId !== null && place.within.includes(deptId);
  const reaches = (place: Place): boolean =>
    hasBranchOf(place) ||
    (has('department') && place.id === deptId) ||
    held.some(({ chosen }) => chosen.some(({ id }) => id === place.id));

  if (held.length === 0) return false;
  if (has('all')) return true;
  const { dataScope, chosen, home } = wanted;
  switch (dataScope) {
    case 'all':
      return false;
    case 'chosen':
      return chosen.every(reaches);
    case 'departmentAndBelow':
      return home ? hasBranchOf(home) : has('departmentAndBelow');
    case 'department':
      return home ? reaches(home) : held.some((reach) => reach.dataScope !== 'self');
    case 'self':
      return true;
  }
}
