export { findConfirmations } from './confirmations';
