import { useCall } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import {
  listSystems,
  listSystemsOfType,
  listSystemTypes,
  type systemRow,
  type systemType,
} from '@/lib/contract/systems';

export type System = Read<typeof systemRow>;
export type SystemType = Read<typeof systemType>;

export const SYSTEM_CALLS = [listSystems, listSystemsOfType, listSystemTypes];

export function useSystemTypes(): SystemType[] {
  return useCall(listSystemTypes, {}, { quiet: true, withPage: true }).data?.list ?? [];
}
