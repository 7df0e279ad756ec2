export { MessageCenter } from './bell';
