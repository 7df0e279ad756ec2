import { onDemand } from '@/components/ui/on-demand';

export { TodayCard } from './today-card';

export const RoomField = onDemand(async () => (await import('./booking/room-field')).RoomField);
