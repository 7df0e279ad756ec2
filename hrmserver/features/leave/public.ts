export { changeAccounts } from './accounts';
