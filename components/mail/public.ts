export { UnreadCards } from './reading/unread-cards';
