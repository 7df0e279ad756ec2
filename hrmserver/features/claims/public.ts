export { transferSheet } from './transfer-sheet';
