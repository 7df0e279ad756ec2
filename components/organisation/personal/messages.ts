import { defineMessages } from '@/lib/client/i18n';

export const personalMessages = defineMessages({
  zh: {
    changeAvatar: '更换头像',
    removeAvatar: '移除头像',
    notAPicture: '无法读取这张图片，请选择 JPG 或 PNG 文件',
    changePassword: '修改密码',
    wholeRecord: '我的档案',
    sessions: '已登录的设备',
    thisDevice: '当前',
    signOn: '单点登录',
    unknownDevice: '其他程序',
    lastSeen: '最近活动',
    end: '退出',
    endOthers: '退出其他设备',
    ended: '已退出',
  },
  en: {
    changeAvatar: 'Change picture',
    removeAvatar: 'Remove picture',
    notAPicture: "That picture can't be read. Choose a JPG or PNG file.",
    changePassword: 'Change password',
    wholeRecord: 'My record',
    sessions: 'Where you are signed in',
    thisDevice: 'This one',
    signOn: 'Sign-on',
    unknownDevice: 'Another program',
    lastSeen: 'Last active',
    end: 'Sign out',
    endOthers: 'Sign out the others',
    ended: 'Signed out',
  },
});
