import { onDemand } from '@/components/ui/on-demand';

export const ExternalMailDialog = onDemand(
  async () => (await import('./external-mail-dialog')).ExternalMailDialog,
);
