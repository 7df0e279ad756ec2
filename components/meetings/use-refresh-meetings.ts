import { useRefresh } from '@/components/ui/use-call';
import { getMeeting, getTimeline, listMyMeetings } from '@/lib/contract/meetings';

export function useRefreshMeetings(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(getTimeline, getMeeting, listMyMeetings);
}
