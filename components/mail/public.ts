export { UnreadCards } from './unread-cards';
