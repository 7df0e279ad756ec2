import { useCall } from '@/components/ui/use-call';
import { countApprovals } from '@/lib/contract/approval-counts';

export const POLL_MS = 60_000;

export function useCounts(): { todo: number; returned: number; unread: number } | undefined {
  return useCall(countApprovals, {}, { pollMs: POLL_MS, quiet: true }).data;
}

export function useTodoBadge(): number | undefined {
  const counts = useCounts();
  return counts && counts.todo + counts.returned;
}
