import { onDemand } from '@/components/ui/on-demand';

export { TodoCard } from './todo-card';

export const RequestSheet = onDemand(async () => (await import('./request-sheet')).RequestSheet);
