import { recordMessages } from '@/components/ui/on-off';
import { defineMessages } from '@/lib/client/i18n';

export const configMessages = defineMessages({
  zh: {
    ...recordMessages.zh,
    title: '参数设置',
    search: '搜索名称',
    key: '键名',
    value: '键值',
    encrypt: '加密保存',
    encryptHint: '未加密的键值，所有登录的人都能读取。',
    reveal: '查看',
    refreshCache: '刷新缓存',
    refreshed: '缓存已刷新',
    contractHint: '以数字结尾，如 HT-2027-0001',
  },
  en: {
    ...recordMessages.en,
    title: 'Configuration',
    search: 'Search names',
    key: 'Key',
    value: 'Value',
    encrypt: 'Store it encrypted',
    encryptHint: 'Anyone who is signed in can read a value that is not encrypted.',
    reveal: 'Reveal',
    refreshCache: 'Refresh the cache',
    refreshed: 'The cache has been refreshed',
    contractHint: 'It ends in digits, as in HT-2027-0001',
  },
});
