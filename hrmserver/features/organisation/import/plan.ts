import type { SheetRow } from '@/hrmserver/platform/sheets/read-sheet';
import type { Text } from '@/lib/common/locale';
import type { StaffValues } from '../staff/values';
import type { ColumnKey } from './columns';
import type { Names, Stored } from './company';
import type { DepartmentPaths } from './department-paths';
import type { Roster } from './roster';

export interface Source extends SheetRow<ColumnKey> {
  /** Whom the row is about, where the source knows better than the login name does. */
  userId?: number;
}

export interface Fault {
  key: ColumnKey;
  text: Text;
}

export interface Planned {
  source: Source;
  /** Below zero for someone new. */
  id: number;
  stored?: Stored;
  before: StaffValues;
  after: StaffValues;
  changed: (keyof StaffValues)[];
  faults: Fault[];
}

/** All that an import would do. Whatever it would add has an id below zero until it is stored. */
export interface Plan {
  people: Planned[];
  roster: Roster;
  tree: DepartmentPaths;
  /** Of the stored tree, to tell whether it has changed since. */
  treeMark: string;
  names: Names;
  /** The departments whose head changes. */
  heads: Map<number, { before: number | null; after: number }>;
}

export function markOf(departments: { id: number; version: number }[]): string {
  return departments.map(({ id, version }) => `${id}.${version}`).join();
}
