export { Bubbles } from './bubbles';
export { useServiceName } from './use-services';
