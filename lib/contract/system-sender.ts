import * as z from 'zod';
import { call, nothing, permission } from './call';
import { mailAddress, requiredLine } from './fields';
import { connectionResult, mailServer, mailServerForm } from './mail-server';

const access = permission('system:sender:edit');

export const getSystemSender = call('GET /sysMailSender', {
  summary: 'The account that sends reset links and other system mail',
  access,
  reply: z.object({
    sender: z
      .object({ senderName: z.string(), senderAddr: z.string(), smtp: mailServer })
      .nullable(),
  }),
  bundledOnly: true,
});

export const systemSenderForm = z.object({
  senderName: requiredLine(100),
  senderAddr: mailAddress,
  smtp: mailServerForm,
});

export const saveSystemSender = call('PUT /sysMailSender', {
  summary: 'Set the system sender',
  access,
  request: systemSenderForm,
  reply: nothing,
  bundledOnly: true,
});

export const removeSystemSender = call('DELETE /sysMailSender', {
  summary: 'Go without a system sender; administrators then copy reset links',
  access,
  reply: nothing,
  bundledOnly: true,
});

export const testSystemSender = call('POST /sysMailSender/test', {
  summary: 'Send a test mail with these settings, saved or not',
  access,
  request: systemSenderForm.extend({ to: mailAddress }),
  reply: connectionResult,
  bundledOnly: true,
});
