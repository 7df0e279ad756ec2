import { DEMO_DOMAIN } from '@/hrmserver/demo/people';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { Services } from '@/hrmserver/platform/services';
import { systems, systemTypes } from './tables';

const SYSTEMS: Record<string, [name: string, host: string, remark: string][]> = {
  日常办公: [
    ['知识库', 'wiki', '制度、手册和项目文档'],
    ['差旅预订', 'travel', '机票、火车票和酒店'],
    ['IT 服务台', 'helpdesk', '报修和设备申领'],
  ],
  业务系统: [
    ['客户管理', 'crm', '线索、商机和合同回款'],
    ['代码仓库', 'git', '源代码和代码评审'],
    ['数据看板', 'bi', '经营和产品指标'],
  ],
};

export async function addDemoSystems({ db }: Services): Promise<undefined> {
  await installOnce(db, 'demo:systems', async (tx) => {
    for (const [typeName, listed] of Object.entries(SYSTEMS)) {
      const { id: typeId } = only(await tx.insert(systemTypes).values({ typeName }).returning());
      await tx.insert(systems).values(
        listed.map(([sysName, host, remark]) => ({
          typeId,
          sysName,
          remark,
          isRestricted: host === 'bi',
          url: `https://${host}.${DEMO_DOMAIN}/`,
        })),
      );
    }
  });
}
