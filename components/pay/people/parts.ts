import { useRefresh } from '@/components/ui/use-call';
import type { Call, ReplyOf } from '@/lib/contract/call';
import { getPayFile, listSalaries } from '@/lib/contract/pay-people';
import { getRunReport, listRunPeople } from '@/lib/contract/pay-runs';
import { listSchemes, listSchemeUsers } from '@/lib/contract/pay-schemes';

export type PayFile = ReplyOf<typeof getPayFile>;

/** What a change to a pay file puts out of date. */
export const ON_FILES: Call[] = [
  getPayFile,
  listSalaries,
  listSchemeUsers,
  listSchemes,
  getRunReport,
  listRunPeople,
];

export function useRefreshFiles(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(...ON_FILES);
}
