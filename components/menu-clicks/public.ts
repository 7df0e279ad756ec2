export { useRecordClick } from './use-record-click';
