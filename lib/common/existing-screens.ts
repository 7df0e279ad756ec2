/** The calls whose paths differ from one server to the next, by their names in the map. */
export const MAPPED_CALLS = {
  welfareList: 'GET /welfareWish/list',
  welfareGroups: 'GET /welfareWish/groupList',
  welfareGet: 'GET /welfareWish/{id}',
  welfareAdd: 'POST /welfareWish',
  welfareUpdate: 'PUT /welfareWish',
  welfareDelete: 'DELETE /welfareWish/{id}',
  noticeList: 'GET /sysNotice/list',
  mailDraft: 'POST /email/external/getNeedInfo',
} as const;

export type MappedCall = keyof typeof MAPPED_CALLS;

export const WELFARE_SCREEN = '/welfare/wish';

/** Every screen that works on such a server. A test holds this to the registry of screens. */
export const EXISTING_SCREENS = [
  '/index',
  '/emailIndex',
  '/receive/{tableName}',
  '/send/{emailId}',
  '/send/{emailId}/write',
  '/send/{emailId}/drafts',
  '/send/{emailId}/templateSet',
  '/send/{emailId}/hasSendEmailTmp',
  '/sendList/{emailId}',
  '/externalMail/write',
  '/externalMail/sent',
  WELFARE_SCREEN,
  '/welfare/template',
  '/welfare/noticeGroup',
  '/meeting/record',
  '/metRecord',
  '/system/dict',
  '/system/dict-data/index/{id}',
  '/system/config',
  '/system/systems',
  '/system/slides',
  '/tpMenu/index',
  '/file/filePreview',
  '/pdf',
  '/401',
  '/404',
];

/** Which of them an address opens. */
export function existingScreenOf(address: string): string | undefined {
  const segments = address.split('?')[0]?.split('/') ?? [];
  return EXISTING_SCREENS.find((screen) => {
    const wanted = screen.split('/');
    const fits = (part: string, at: number): boolean =>
      part.startsWith('{') ? Boolean(segments[at]) : part === segments[at];
    return wanted.length === segments.length && wanted.every(fits);
  });
}
