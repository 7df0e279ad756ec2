export { useLogList } from './use-log-list';
export { VisitFacts } from './visit-facts';
