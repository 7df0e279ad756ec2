import { getFinanceRouters, getRouters } from '@/lib/contract/menus';
import { getCurrentUser } from '@/lib/contract/session';
import { theseUsers, type LiveTopic } from '../realtime/live-topic';

/** Carries the ids of people whose roles or menu may have changed. */
export const rightsChanged: LiveTopic = {
  name: 'rights.changed',
  calls: [getCurrentUser, getRouters, getFinanceRouters],
  audience: theseUsers,
};
