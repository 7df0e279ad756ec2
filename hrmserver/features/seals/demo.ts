import { DEMO_COMPANY } from '@/hrmserver/demo/people';
import { samplePages } from '@/hrmserver/demo/sample-files';
import { sampleSeal } from '@/hrmserver/demo/sample-seal';
import { demoUpload } from '@/hrmserver/demo/uploads';
import { demoCaller, demoDecision } from '@/hrmserver/features/approvals/public';
import { legalEntities } from '@/hrmserver/features/organisation/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { KIND_NAMES } from '@/lib/contract/seal-words';
import { askForSeal } from '@/lib/contract/seals';
import { ask } from './ask';
import { cleanPicture } from './ink';
import { carryOut } from './keep';
import { storePicture } from './register-routes';
import { seals, templates } from './tables';

const SIGNED_OFF = { on: 'last', x: 0.3, y: 0.24 } as const;

const agreement = (title: string, other: string): Buffer =>
  samplePages(
    [title, `甲方：${DEMO_COMPANY}（北京）有限公司`, `乙方：${other}`, '本文件是演示用的样张。'],
    ['条款', '第一条　双方对合作中得知的信息保密。', '第二条　本协议自双方盖章之日起生效。'],
    ['签署页', '', '', '甲方（盖章）：', '', '', '', '', '乙方（盖章）：'],
  );

export async function addDemoSeals(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:seals')) return;
  await writeFact(db, 'demo:seals', 'installed');
  const [keeper, hr] = [
    await demoCaller(services, 'wu.qingsong', 20),
    await demoCaller(services, 'hr', 20),
  ];
  const [entity] = await db.select().from(legalEntities).orderBy(legalEntities.id);

  const register = async (kind: 'official' | 'contract', size: number): Promise<number> => {
    const { zh } = KIND_NAMES[kind];
    const row = { kind, name: `北京公司${zh}`, widthMm: size, heightMm: size, isOn: true };
    const keeperIds = [keeper.user.id, hr.user.id];
    const { id } = only(
      await db
        .insert(seals)
        .values({ ...row, keeperIds, entityId: entity?.id })
        .returning(),
    );
    const drawn = await sampleSeal(`${DEMO_COMPANY}演示样章`, kind === 'official' ? '' : zh);
    await storePicture(keeper, id, await cleanPicture(drawn));
    return id;
  };
  const [official, contract] = [await register('official', 42), await register('contract', 40)];
  await db.insert(templates).values([
    { name: '合同：签署页和骑缝章', spots: [SIGNED_OFF], straddle: 0.5 },
    { name: '证明：首页落款', spots: [{ on: 'first', x: 0.72, y: 0.7 }] },
  ]);

  const approved = async (
    by: string,
    hoursAgo: number,
    form: object,
    pdf?: [string, string],
  ): Promise<number> => {
    const applicant = await demoCaller(services, by, hoursAgo);
    const document = pdf && {
      type: 'pdf',
      title: pdf[0],
      counterparty: pdf[1],
      url: await demoUpload(applicant, `${pdf[0]}.pdf`, agreement(...pdf)),
      spots: [{ ...SIGNED_OFF, page: 3 }],
      straddle: 0.5,
    };
    const id = await ask(applicant, askForSeal.request.parse({ ...form, ...document }));
    await demoDecision(await demoCaller(services, 'manager', hoursAgo - 2), id, 'approve', '');
    return id;
  };
  await carryOut(
    keeper,
    await approved('staff', 70, { sealId: contract }, ['保密协议', '示例软件有限公司']),
  );
  await approved('xie.yunfan', 26, { sealId: contract }, ['技术合作协议', '示例数据有限公司']);
  await carryOut(
    keeper,
    await approved('zou.mingxi', 50, {
      type: 'paper',
      sealId: official,
      title: '软件著作权登记申请表',
      copies: 2,
    }),
  );
  const loan = {
    type: 'loan',
    sealId: official,
    title: '现场投标',
    dueDate: dayAfter(clock.today(), 5),
  };
  await approved('zou.mingxi', 8, loan);
}
