export { systems } from './tables';
