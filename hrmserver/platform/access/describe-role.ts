import type * as z from 'zod';
import type { Locale, Text } from '@/lib/common/locale';
import { dataScope, type DataScope, type roleSummary } from '@/lib/contract/roles';
import { nameIn } from '../names';
import type { HeldRole } from './roles';
import type { Role } from './tables';

export const SCOPE_OF: Record<DataScope, Role['dataScope']> = {
  1: 'all',
  2: 'chosen',
  3: 'department',
  4: 'departmentAndBelow',
  5: 'self',
};

export function wireScopeOf(role: Role): DataScope {
  return dataScope.parse(dataScope.options.find((wire) => SCOPE_OF[wire] === role.dataScope));
}

export function nameOfRole(role: Role): Text {
  return { zh: role.name, en: nameIn('en', role.name, role.nameEn) };
}

export function summariseRole(role: HeldRole, locale: Locale): z.output<typeof roleSummary> {
  return {
    id: role.id,
    label: nameOfRole(role)[locale],
    dataScope: wireScopeOf(role),
    deptNames: role.chosen.map(({ name }) => name),
  };
}
