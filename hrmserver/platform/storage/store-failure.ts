import type { Text } from '@/lib/common/locale';

const TEXTS = {
  down: {
    zh: '无法连接文件存储，请稍后再试',
    en: 'The file store cannot be reached; please try again later',
  },
  full: {
    zh: '文件存储空间已满，请联系管理员',
    en: 'The file store is full; please contact your administrator',
  },
  failing: {
    zh: '文件存储出错，可能是空间已满，请联系管理员',
    en: 'The file store failed, and may be full; please contact your administrator',
  },
  misconfigured: {
    zh: '文件存储的设置有误，请联系管理员',
    en: 'The file store is not set up correctly; please contact your administrator',
  },
  lost: {
    zh: '文件存储中找不到该文件，请联系管理员',
    en: 'The file store does not have this file; please contact your administrator',
  },
} satisfies Record<string, Text>;

/** The message is for whoever runs the service, and the text for whoever was using it. */
export class StoreFailure extends Error {
  readonly text: Text;

  constructor(
    readonly kind: keyof typeof TEXTS,
    message: string,
  ) {
    super(message);
    this.text = TEXTS[kind];
  }
}
