import type { ReactNode } from 'react';
import * as z from 'zod';
import { PasswordField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { rule } from '@/lib/contract/fields';
import { MIN_PASSWORD_LENGTH } from '@/lib/contract/session';
import { sessionMessages } from './messages';

/** Adds to a request the field `repeat`, which must equal the one named. */
export function withRepeat(request: z.ZodObject, name: string): z.ZodType {
  return request
    .extend({ repeat: z.string() })
    .refine((values: Record<string, unknown>) => values.repeat === values[name], {
      ...rule({ zh: '两次输入的密码不一致', en: 'Is not the same as the new password' }),
      path: ['repeat'],
    });
}

export function NewPasswordFields(props: { name: string; autoFocus?: boolean }): ReactNode {
  const t = useMessages(sessionMessages);
  return (
    <>
      <PasswordField {...props} label={t.newPassword} hint={t.passwordHint(MIN_PASSWORD_LENGTH)} />
      <PasswordField name="repeat" label={t.repeatPassword} />
    </>
  );
}
