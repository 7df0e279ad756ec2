import { installOnce, readFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { Services } from '@/hrmserver/platform/services';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { attachFiles } from '@/hrmserver/platform/storage/files';
import { ITEM_PHOTO } from './items';
import { items } from './tables';

const FACT = 'demo:second-hand';

type Box = [x: number, y: number, width: number, height: number, color?: string];

const SCREEN = '#8fb8e0';
const CHAIR: Box[] = [
  [128, 30, 64, 84],
  [116, 120, 88, 18],
  [104, 96, 8, 34],
  [208, 96, 8, 34],
  [156, 136, 8, 46],
  [116, 180, 88, 8],
  [116, 190, 12, 12],
  [192, 190, 12, 12],
];
const MONITOR: Box[] = [
  [60, 40, 200, 122],
  [67, 47, 186, 104, SCREEN],
  [152, 158, 16, 32],
  [120, 186, 80, 10],
];
const LAPTOP: Box[] = [
  [80, 56, 160, 108],
  [87, 63, 146, 94, SCREEN],
  [56, 166, 208, 12, '#8a94a3'],
];

const GOODS = [
  ['人体工学椅', 'ZC-0207', '扶手有磨损，升降正常', '120.00', 4, false, CHAIR],
  ['24 英寸显示器', 'ZC-0152', '使用四年，无坏点，带电源线', '180.00', 3, false, MONITOR],
  ['14 英寸笔记本电脑', 'ZC-0031', '16 GB 内存，电池续航约两小时', '899.50', 1, true, LAPTOP],
] as const;

async function draw(boxes: Box[]): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const shapes = boxes.map(
    ([x, y, width, height, color = '#3d4654']) =>
      `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="5" fill="${color}"/>`,
  );
  const svg = `<svg width="640" height="480" viewBox="0 0 320 240">${shapes.join('')}</svg>`;
  return sharp(Buffer.from(svg)).flatten({ background: '#e8ecf1' }).png().toBuffer();
}

export async function addDemoGoods(services: Services): Promise<undefined> {
  const { db, blobs } = services;
  if (await readFact(db, FACT)) return;
  const goods = await Promise.all(
    GOODS.map(async ([name, assetNo, condition, price, quantity, needsWipe, boxes]) => {
      const picture = await draw(boxes);
      return {
        row: { name, assetNo, condition, price, quantity, needsWipe, perPerson: 1, isListed: true },
        photo: {
          name: `${name}.png`,
          mediaType: 'image/png',
          size: picture.length,
          blob: await blobs.put(picture),
        },
      };
    }),
  );
  await installOnce(db, FACT, async (tx) => {
    for (const { row, photo } of goods) {
      const { id } = only(await tx.insert(items).values(row).returning());
      await attachFiles(tx, services, { kind: ITEM_PHOTO, id }, [
        { ...photo, key: randomKey(), purpose: 'attachment' },
      ]);
    }
  });
}
