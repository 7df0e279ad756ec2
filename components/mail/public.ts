import { onDemand } from '@/components/ui/on-demand';

export { attachmentsOf } from './attachments';
export { UnreadCards } from './reading/unread-cards';
export { useRecipientRules } from './writing/recipients/use-recipient-rules';

/** On demand, since the home page reads this file and has no form. */
export const RecipientField = onDemand(
  async () => (await import('./writing/recipients/recipient-field')).RecipientField,
);

export const SentView = onDemand(async () => (await import('./writing/sent/sent-view')).SentView);
