import { addMailbox } from '@/hrmserver/features/mail/testing/mail-fixtures';
import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { freePort } from '@/testing/network';

export const externalMailProbes: AccessProbes = async (admin, insider) => {
  const smtp = { host: '127.0.0.1', port: await freePort(), security: 'none' };
  const { emailId } = await addMailbox(admin, { senderIds: [insider.id], smtp });
  await admin.ok('POST /email/template/create', { templateType: 'probe', name: 'Probe', emailId });
  const letter = { templateType: 'probe', toPerson: 'bob@corp.test' };
  const { id } = await insider.ok('POST /email/external/send', letter);
  return {
    'POST /email/external/getNeedInfo': { fields: letter },
    'POST /email/external/send': { fields: letter },
    'POST /sentData/list': { fields: {} },
    'POST /sentData/info': { fields: { id } },
  };
};
