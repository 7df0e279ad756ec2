export { roomAfter } from './robots/robots';
export { sendToGroup, type Recipient } from './send-to-group';
export { noticeGroups, type NoticeGroup } from './tables';
