import { useRefresh } from '@/components/ui/use-call';
import { getGreetingCalendar, pageLifeEvents } from '@/lib/contract/greeting-plan';
import { listGreetings } from '@/lib/contract/greetings';

export function useGreetingsChanged(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(listGreetings, getGreetingCalendar, pageLifeEvents);
}
