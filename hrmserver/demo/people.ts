import type { DemoAccount } from '@/lib/common/server-process';
import type { BuiltInRole } from '../platform/access/roles';

/** Nobody here is real, and the `.example` domain is reserved so that no address can be. */
export const DEMO_DOMAIN = 'xinghe.example';
export const DEMO_COMPANY = '星河示例科技';

export const DEMO_ACCOUNTS: DemoAccount[] = [
  { loginName: 'admin', description: 'system administrator' },
  { loginName: 'hr', description: 'head of HR; reads and answers the HR mailbox' },
  { loginName: 'recruiter', description: 'recruiter; reads and answers the recruiting mailbox' },
  { loginName: 'finance', description: 'head of finance; gets the finance menu' },
  { loginName: 'payroll', description: 'payroll clerk' },
  { loginName: 'manager', description: 'head of engineering' },
  { loginName: 'staff', description: 'engineer, who reports to manager' },
];

export interface DemoDepartment {
  name: string;
  /** Login name and name. The first is its head, to whom the others report. */
  people: [string, string][];
  children?: DemoDepartment[];
}

/** Beyond `staff` for everyone and `manager` for each head. */
export const DEMO_ROLES: Record<string, BuiltInRole[]> = {
  hr: ['hr', 'wages'],
  recruiter: ['recruiter', 'wages'],
  finance: ['finance'],
  payroll: ['payroll'],
  'chu.xiaoman': ['hr'],
  'tao.zhiqiu': ['finance'],
  'wu.qingsong': ['sealKeeper'],
  'mu.hanmei': ['it'],
};

export const DEMO_LEAVERS = ['xi.yuanfan', 'pang.wanzhao'];

function people(list: string): [string, string][] {
  return list.split(/,\s*/).map((person) => person.trim().split(' ') as [string, string]);
}

/** The given names are solar terms, weather and scenery. */
export const DEMO_DEPARTMENTS: DemoDepartment = {
  name: DEMO_COMPANY,
  people: people('shen.xinghe 沈星河, gu.qinglan 顾晴岚'),
  children: [
    {
      name: '人力资源部',
      people: people(`hr 林立春, recruiter 苏谷雨, payroll 许白露, chu.xiaoman 褚小满,
        wei.jingzhe 卫惊蛰`),
    },
    {
      name: '财务部',
      people: people('finance 钱秋分, tao.zhiqiu 陶知秋, jiang.hanlu 姜寒露, qi.dongzhi 戚冬至'),
    },
    {
      name: '研发中心',
      people: people('manager 周远山, staff 叶小雪, xie.yunfan 谢云帆, zou.mingxi 邹明溪'),
      children: [
        {
          name: '平台组',
          people: people(`yu.songtao 喻松涛, bai.qingquan 柏清泉, dou.xingye 窦星野,
            zhang.linfeng 章林风, yun.shuying 云疏影, pan.haichao 潘海潮, ge.shanyue 葛山月,
            xi.yuanfan 奚远帆`),
        },
        {
          name: '应用组',
          people: people(`fan.chenguang 范晨光, peng.xiyan 彭溪烟, lang.wanxia 郎晚霞,
            lu.qingkong 鲁晴空, chang.xinyu 昌新雨, miao.chuyang 苗初阳, feng.zhuying 凤竹影`),
        },
        {
          name: '质量组',
          people: people(`hua.lixia 花立夏, fang.mangzhong 方芒种, ren.xiaoshu 任小暑,
            yuan.chushu 袁处暑`),
        },
      ],
    },
    {
      name: '产品设计部',
      people: people(`liu.yanbo 柳烟波, bao.caihong 鲍彩虹, shi.qingtai 史青苔,
        tang.yuehua 唐月华, fei.luoxia 费落霞`),
    },
    {
      name: '市场销售部',
      people: people('lian.changfeng 廉长风, cen.xiaguang 岑霞光, xue.ruixue 薛瑞雪'),
      children: [
        {
          name: '华北区',
          people: people(`lei.beichen 雷北辰, he.shuangjiang 贺霜降, ni.daxue 倪大雪,
            teng.pingyuan 滕平原`),
        },
        {
          name: '华东区',
          people: people(`yin.jiangnan 殷江南, luo.yanyu 罗烟雨, bi.hechi 毕荷池,
            hao.chunjiang 郝春江, pang.wanzhao 庞晚照`),
        },
      ],
    },
    {
      name: '客户成功部',
      people: people(`an.nuanyang 安暖阳, yue.hefeng 乐和风, fu.ganlin 傅甘霖,
        kang.qingbo 康清波`),
    },
    {
      name: '行政与信息部',
      people: people(
        'wu.qingsong 伍青松, meng.cuizhu 孟翠竹, mu.hanmei 穆寒梅, xiao.youlan 萧幽兰',
      ),
    },
  ],
};
