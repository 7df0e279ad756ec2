import type { Row } from './wire';

let lastMenuId = 2000;

function route(path: string, component: string, title: string, icon: string, more: Row = {}): Row {
  const name = path.replace(/^\/?(.)/, (_all, first) => first.toUpperCase());
  const meta = {
    title,
    icon,
    noCache: false,
    link: null,
    menuId: (lastMenuId += 1),
    remarks: null,
  };
  return { name, path, hidden: false, component, ...more, meta: { ...meta, ...more.meta } };
}

function directory(path: string, title: string, icon: string, children: Row[]) {
  const component = path.startsWith('/') ? 'Layout' : 'ParentView';
  return route(path, component, title, icon, {
    redirect: 'noRedirect',
    alwaysShow: true,
    children,
  });
}

const topLevel = (page: Row) => ({
  path: '/',
  hidden: false,
  component: 'Layout',
  children: [page],
});

const WIKI = 'https://wiki.corp.test';

export const MENU = [
  directory('/care', '员工关怀', 'peoples', [
    route('blessing', 'care/blessing/index', '祝福管理', 'message'),
    route('wording', 'care/wishTemplate/index', '祝福模板', 'form'),
    route('groups', 'care/noticeGroup/index', '通知群', 'wechat'),
  ]),
  topLevel(route('metRecord', 'meeting/record/index', '会议录音', 'education')),
  directory('/job', '招聘', 'people', [
    route('writeMail', 'email/external/index', '外部写信', 'email'),
    route('sentMail', 'email/external/sent', '外部已发', 'log'),
  ]),
  directory('/pay', '薪酬', 'money', [
    directory('setup', '薪酬设置', 'edit', [
      route('scheme', 'pay/scheme/index', '薪资方案', 'list'),
    ]),
  ]),
  directory('/system', '系统管理', 'system', [
    route('user', 'system/user/index', '用户管理', 'user'),
    route('dict', 'system/dict/index', '字典管理', 'dict'),
    route('config', 'system/config/index', '参数设置', 'edit'),
    route('sysSystems', 'system/sysSystems/index', '系统登记', 'server'),
    route('swriper', 'message/swriper/index', '轮播消息', 'international'),
    route('clicks', 'tpMenu/index', '点击记录', 'chart'),
    route('operlog', 'monitor/operlog/index', '操作日志', 'form', { hidden: true }),
  ]),
  directory('/tool', '系统工具', 'tool', [route('gen', 'tool/gen/index', '代码生成', 'code')]),
  route(WIKI, 'Layout', '知识库', 'guide', { meta: { link: WIKI } }),
];

export const FINANCE_MENU = [
  directory('/financeApprove', '财务审批', 'money', [
    route('reimbursement', 'financeApprove/reimbursement/index', '报销审批', 'form'),
  ]),
  topLevel(route('metRecord', 'meeting/record/index', '会议录音', 'education')),
];
