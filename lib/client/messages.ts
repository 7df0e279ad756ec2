import { defineMessages } from './i18n';

export const clientMessages = defineMessages({
  zh: {
    network: '后端接口连接异常',
    timeout: '系统接口请求超时',
    status: (status: number) => `系统接口${status}异常`,
    tooLarge: '：内容超过了服务器允许的大小',
    serverError: '服务器错误，请联系管理员！',
    signedOut: '登录已过期，请重新登录',
    systemMessage: '系统消息',
    notOffered: '当前服务器不提供此功能',
  },
  en: {
    network: 'Backend interface connection abnormal',
    timeout: 'System interface request timed out',
    status: (status) => `System interface ${status} abnormal`,
    tooLarge: ': it is larger than the server allows',
    serverError: 'Server error, contact administrator',
    signedOut: 'Your session has ended. Please sign in again.',
    systemMessage: 'System message',
    notOffered: 'This server does not offer that function',
  },
});
