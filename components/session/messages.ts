import { defineMessages } from '@/lib/client/i18n';

export const sessionMessages = defineMessages({
  zh: {
    signIn: '登录',
    loginName: '登录名',
    password: '密码',
    forgot: '忘记密码？',
    signOn: '使用单点登录',
    or: '或',
    demoLead: '这是一家虚构的公司。演示账号和密码见启动时的终端输出。',
    backToSignIn: '返回登录',

    forgotTitle: '找回密码',
    forgotLead: '我们会向账号的邮箱发送一个设置新密码的链接。',
    loginNameOrAddress: '登录名或邮箱',
    sendLink: '发送链接',
    sentTitle: '请查收邮件',
    sentLead:
      '如果这个账号存在且登记了邮箱，链接很快就会送达。没有收到的话，可以请管理员为你生成链接。',

    resetTitle: '设置新密码',
    firstTitle: '设置你的密码',
    resetLead: (name: string, loginName: string) => `${name}，你的登录名是 ${loginName}。`,
    oldPassword: '当前密码',
    newPassword: '新密码',
    repeatPassword: '确认新密码',
    passwordHint: (length: number) => `至少 ${length} 个字符`,
    setPassword: '设置密码',
    doneTitle: '密码已设置',
    doneLead: '现在可以用新密码登录了。',
    badLinkTitle: '链接无法使用',
    incompleteLink: '链接不完整，请从邮件中完整复制。',
    askAgain: '重新获取链接',

    changeTitle: '修改密码',
    changeLead: '修改后，你在其他设备上的登录会立即失效。',
    changed: '密码已修改',

    failureTitle: '单点登录未完成',
    denied: '你取消了登录，或者身份提供方拒绝了这次请求。',
    expired: '这次登录等待过久，已经失效。',
    provider: '暂时连不上身份提供方。',
    disabled: '你的账号已停用，请联系管理员。',
    refused:
      '已通过单点登录，但服务器不接受其凭证，或未能给出你的菜单。请重试；若仍然如此，请联系管理员。',
    failed: '未能确认你的身份。',
    retry: '重新登录',
    usePassword: '使用密码登录',

    bindTitle: '绑定已有账号',
    bindLead: (identity: string) =>
      `单点登录身份 ${identity} 还没有对应的账号。输入一次登录名和密码，以后即可直接登录。`,
    bind: '绑定并登录',
  },
  en: {
    signIn: 'Sign in',
    loginName: 'Login name',
    password: 'Password',
    forgot: 'Forgot your password?',
    signOn: 'Use single sign-on',
    or: 'or',
    demoLead: 'This company is made up. Its accounts and password were printed when it started.',
    backToSignIn: 'Back to sign-in',

    forgotTitle: 'Reset your password',
    forgotLead: "We will mail a link for setting a new password to the account's address.",
    loginNameOrAddress: 'Login name or mail address',
    sendLink: 'Send the link',
    sentTitle: 'Check your mail',
    sentLead:
      'If the account exists and has an address, the link is on its way. If nothing comes, an administrator can make one for you.',

    resetTitle: 'Set a new password',
    firstTitle: 'Set your password',
    resetLead: (name, loginName) => `${name}, your login name is ${loginName}.`,
    oldPassword: 'Current password',
    newPassword: 'New password',
    repeatPassword: 'Repeat the new password',
    passwordHint: (length) => `At least ${length} characters`,
    setPassword: 'Set password',
    doneTitle: 'Your password is set',
    doneLead: 'You can sign in with it now.',
    badLinkTitle: "This link can't be used",
    incompleteLink: 'The link is incomplete. Copy the whole of it from the mail.',
    askAgain: 'Get a new link',

    changeTitle: 'Change password',
    changeLead: 'You will be signed out on your other devices.',
    changed: 'Your password is changed',

    failureTitle: 'Single sign-on did not finish',
    denied: 'You cancelled, or the identity provider refused the request.',
    expired: 'The sign-in took too long and has expired.',
    provider: "The identity provider can't be reached just now.",
    disabled: 'Your account is disabled. Please contact an administrator.',
    refused:
      'You signed on, but the server refused the token or could not give your menu. Try again, and tell an administrator if this goes on.',
    failed: 'Your identity could not be confirmed.',
    retry: 'Try again',
    usePassword: 'Sign in with a password',

    bindTitle: 'Link your account',
    bindLead: (identity) =>
      `No account belongs to the sign-on identity ${identity} yet. Give your login name and password once to link them.`,
    bind: 'Link and sign in',
  },
});
