export { departmentHeads } from './tables';
