export { isHeardBy, mayHear } from './find-recordings';
export { recordings } from './tables';
