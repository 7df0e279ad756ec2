import type { Text } from '@/lib/common/locale';
import { Errno } from '@/lib/contract/errno';

/** An answer of "no" that names its cause. Anything else that is thrown is an internal error. */
export class Refusal extends Error {
  constructor(
    readonly errno: number,
    readonly text: Text,
    readonly fields?: Record<string, Text>,
  ) {
    super(text.en);
  }
}

export function refused(text: Text): Refusal {
  return new Refusal(Errno.refused, text);
}

/** The text stands alone as the message, and a form also shows it under the field. */
export function badValue(field: string, text: Text): Refusal {
  return new Refusal(Errno.badValue, text, { [field]: text });
}

export function notFound(what: Text): Refusal {
  return new Refusal(Errno.notFound, {
    zh: `${what.zh}不存在或已被删除`,
    en: `That ${what.en} does not exist or has been deleted`,
  });
}

export function forbidden(text?: Text): Refusal {
  const general = { zh: '没有权限执行此操作', en: 'You do not have permission to do this' };
  return new Refusal(Errno.forbidden, text ?? general);
}

export function signedOut(): Refusal {
  return new Refusal(Errno.signedOut, {
    zh: '登录已失效，请重新登录',
    en: 'Your session has ended; please sign in again',
  });
}

export function tooLarge(text: Text): Refusal {
  return new Refusal(Errno.tooLarge, text);
}

export function stale(): Refusal {
  return new Refusal(Errno.stale, {
    zh: '该记录已被他人修改，请重新打开后再保存',
    en: 'Someone else has changed this record; reopen it and save again',
  });
}
