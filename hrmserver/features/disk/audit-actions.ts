import type { AuditAction } from '@/hrmserver/platform/audit/audit';

const SHARE = { with: { zh: '共享给', en: 'With' }, right: { zh: '权限', en: 'Right' } };
const LINK = { expiresAt: { zh: '有效期至', en: 'Expires' } };

export const diskActions = {
  share: {
    name: 'disk.share',
    label: { zh: '共享网盘文件', en: 'Shared a disk item' },
    fields: SHARE,
  },
  unshare: {
    name: 'disk.unshare',
    label: { zh: '取消网盘共享', en: 'Stopped sharing a disk item' },
    fields: SHARE,
  },
  link: {
    name: 'disk.link',
    label: { zh: '创建网盘链接', en: 'Made a link to a disk item' },
    fields: LINK,
  },
  revoke: {
    name: 'disk.revoke',
    label: { zh: '撤销网盘链接', en: 'Revoked a link to a disk item' },
    fields: LINK,
  },
  purge: { name: 'disk.purge', label: { zh: '彻底删除网盘文件', en: 'Destroyed a disk item' } },
} satisfies Record<string, AuditAction>;
