import { randomBytes } from 'node:crypto';
import { PDFDocument } from '@cantoo/pdf-lib';
import sharp from 'sharp';
import { samplePages } from '@/hrmserver/demo/sample-files';
import { certificateFor, inkOn, signaturesOf } from '@/testing/poppler';
import { startService } from '@/testing/service';
import { signIn, type RequestHeaders } from './client';
import { milliseconds, percentile, type Figure } from './figure';
import { Timings } from './timings';

const PAGES = 100;
const RUNS = 5;

/** Each page has text and 100 kB of picture, as a scanned contract does. */
async function longContract(): Promise<Uint8Array> {
  const text = Array.from(
    { length: 24 },
    (_, line) => `第 ${line + 1} 条：双方按本条的约定履行义务。`,
  );
  const document = await PDFDocument.load(
    samplePages(...Array.from({ length: PAGES }, () => ['合同', ...text])),
  );
  for (const page of document.getPages()) {
    const noise = sharp(randomBytes(400 * 400), { raw: { width: 400, height: 400, channels: 1 } });
    const scan = await document.embedJpg(new Uint8Array(await noise.jpeg().toBuffer()));
    page.drawImage(scan, { x: 72, y: 20, width: 60, height: 60 });
  }
  return document.save();
}

/** A seal on every page and across their edges, signed, on the embedded database. */
export async function longSealing(): Promise<Figure[]> {
  const demo = await startService('demo');
  try {
    const calls = new Timings(demo.origin);
    const as = (login: string): Promise<RequestHeaders> => signIn(demo.origin, login);
    const [staff, manager, keeper] = [
      await as('staff'),
      await as('manager'),
      await as('wu.qingsong'),
    ];
    const fetchAs = (
      who: RequestHeaders,
      path: string,
      init: RequestInit = {},
    ): Promise<Response> =>
      fetch(demo.origin + path, {
        ...init,
        headers: { cookie: String(who.cookie), origin: demo.origin },
      });
    const upload = async (
      who: RequestHeaders,
      path: string,
      bytes: Uint8Array,
    ): Promise<{ url: string }> => {
      const body = new FormData();
      body.append('file', new Blob([new Uint8Array(bytes)]), 'contract.pdf');
      const reply = await fetchAs(who, `/hrmserver${path}`, { method: 'POST', body });
      return ((await reply.json()) as { data: { url: string } }).data;
    };
    await upload(keeper, '/sealCertificate/set', certificateFor('Bench', ''));
    const { url } = await upload(staff, '/storage', await longContract());
    const [seal] = (await calls.ask<{ list: { id: number }[] }>(staff, '/seal/page')).list;
    const spots = Array.from({ length: PAGES }, (_, at) => ({ page: at + 1, x: 0.7, y: 0.8 }));
    const [times, waits]: [number[], number[]] = [[], []];

    for (let run = 0; run < RUNS; run++) {
      const form = { type: 'pdf', sealId: seal?.id, title: 'Contract', url, spots, straddle: 0.5 };
      const { id } = await calls.ask<{ id: number }>(staff, '/sealUse/submit', form);
      const { taskId } = await calls.ask<{ taskId: number }>(manager, `/approval/get?id=${id}`);
      await calls.ask(manager, '/approval/decide', { taskId, action: 'approve' });
      const state = { isStamping: true };
      const stamping = milliseconds(() => calls.ask(keeper, '/sealUse/carryOut', { id })).finally(
        () => (state.isStamping = false),
      );
      while (state.isStamping) waits.push(await milliseconds(() => calls.ask(staff, '/sysUser')));
      times.push(await stamping);
      const { result } = await calls.ask<{ result: { url: string } }>(
        staff,
        `/sealUse/get?id=${id}`,
      );
      const pdf = new Uint8Array(await (await fetchAs(staff, result.url)).arrayBuffer());
      if (!inkOn(pdf, PAGES) || !signaturesOf(pdf).includes('Signature is Valid'))
        throw new Error('The file was not stamped and signed');
    }
    return [
      {
        name: 'Sealing and signing 100 pages, 10 MB',
        value: percentile(times, 50) / 1000,
        unit: 's',
        target: 3,
      },
      {
        name: 'The longest that another call waited meanwhile',
        value: Math.max(...waits),
        unit: 'ms',
      },
    ];
  } finally {
    await demo.stop();
  }
}
