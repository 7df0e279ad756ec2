import { Errno } from '@/lib/contract/errno';
import { Refusal } from '../refusal';

export function accountDisabled(): Refusal {
  return new Refusal(Errno.badAccount, {
    zh: '该账号已停用，请联系管理员',
    en: 'This account is disabled; please contact your administrator',
  });
}
