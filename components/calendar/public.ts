export { MissingYear } from './missing-year';
