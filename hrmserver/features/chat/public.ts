export { noticeGroups, type NoticeGroup } from './tables';
