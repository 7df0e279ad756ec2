import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import writeExcelFile from 'write-excel-file/node';
import { sampleChart, samplePdf } from '@/hrmserver/demo/sample-files';
import { BASE_PATH } from '@/lib/common/paths';
import { browserTest, DEMO_TIMEOUT_MS, expect, signIn } from './fixtures';
import { open } from './screens';
import { startOwnDemo } from './own-demo';

const OOXML = 'http://schemas.openxmlformats.org';

function wordFile() {
  const relation = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="${OOXML}/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  const relations = (...all: string[]) =>
    strToU8(
      `<Relationships xmlns="${OOXML}/package/2006/relationships">${all.join('')}</Relationships>`,
    );
  const text = (words: string) => `<w:r><w:t>${words}</w:t></w:r>`;
  const picture = `<w:r><w:drawing><wp:inline><wp:extent cx="600000" cy="600000"/><a:graphic><a:graphicData><pic:pic><pic:blipFill><a:blip r:embed="p"/></pic:blipFill><pic:spPr/></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`;
  const body = `<w:p>${text('员工手册 &lt;b&gt;')}${picture}<w:hyperlink r:id="l">${text('链接')}</w:hyperlink></w:p><w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>${text('考勤')}</w:p><w:tbl><w:tr><w:tc><w:p>${text('年假')}</w:p></w:tc></w:tr></w:tbl>`;
  const spaces = `xmlns:w="${OOXML}/wordprocessingml/2006/main" xmlns:r="${OOXML}/officeDocument/2006/relationships" xmlns:wp="${OOXML}/drawingml/2006/wordprocessingDrawing" xmlns:a="${OOXML}/drawingml/2006/main" xmlns:pic="${OOXML}/drawingml/2006/picture"`;
  return Buffer.from(
    zipSync({
      '_rels/.rels': relations(relation('d', 'officeDocument', 'word/document.xml')),
      'word/_rels/document.xml.rels': relations(
        relation('n', 'numbering', 'numbering.xml'),
        relation('p', 'image', 'media/p.png'),
        relation('l', 'hyperlink', 'javascript:alert(1)" TargetMode="External'),
      ),
      'word/numbering.xml': strToU8(
        `<w:numbering ${spaces}><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="\uf0b7"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
      ),
      'word/media/p.png': sampleChart([50]),
      'word/document.xml': strToU8(`<w:document ${spaces}><w:body>${body}</w:body></w:document>`),
    }),
  );
}

/** As kkFileView does: it fetches the address by itself, without the reader's cookie. */
async function startPreviewService() {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://preview.test');
    if (pathname !== '/onlinePreview') return response.writeHead(404).end();
    const file = new URL(atob(searchParams.get('url')!));
    const name = file.searchParams.get('fullfilename');
    file.searchParams.delete('fullfilename');
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(`${name}: ${await (await fetch(file)).text()}`);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}

async function show(
  page: Page,
  origin: string,
  name: string,
  buffer: Buffer,
  screen = 'file/filePreview',
) {
  const file = { name, buffer, mimeType: 'application/octet-stream' };
  const reply = await page.request.post('hrmserver/storage', {
    multipart: { file },
    headers: { origin },
  });
  const { url } = (await reply.json()).data;
  await open(page, `${screen}?${new URLSearchParams({ url })}`);
  return page.getByRole('document', { name });
}

browserTest(
  'each kind of file is shown, the rest by a preview service, and none runs',
  async ({ browser }) => {
    browserTest.setTimeout(DEMO_TIMEOUT_MS);
    const service = await startPreviewService();
    const demo = await startOwnDemo({ env: { HRM_PREVIEW_URL: service.url } });
    const page = await browser.newPage({ baseURL: `${demo.origin}${BASE_PATH}/`, locale: 'zh-CN' });
    try {
      await signIn(page, 'staff');
      const shown = (name: string, buffer: Buffer, screen?: string) =>
        show(page, demo.origin, name, buffer, screen);

      const word = (await shown('手册.docx', wordFile())).frameLocator('iframe');
      await expect(word.getByText('员工手册 <b>')).toBeVisible();
      const item = word.locator('p', { hasText: '考勤' });
      expect(await item.evaluate((one) => getComputedStyle(one, ':before').content)).toContain('•');
      await expect(word.getByRole('cell')).toHaveText('年假');
      await expect(word.locator('img')).toHaveJSProperty('naturalWidth', 56);
      await expect(word.locator('a')).not.toHaveAttribute('href');

      const sheets = [
        { sheet: '一月', data: [['工号', '007']] },
        { sheet: '二月', data: [['合计', 12.5]] },
      ];
      const book = await shown('预算.xlsx', await writeExcelFile(sheets).toBuffer());
      await expect(book.getByRole('row').last()).toHaveText('1工号007');
      await book.getByRole('tab', { name: '二月' }).click();
      await expect(book.getByRole('row').last()).toHaveText('1合计12.5');
      await expect(await shown('坏.docx', Buffer.from('PK'))).toContainText('文件已损坏');

      const sample = (name: string) =>
        readFile(`hrmserver/features/recordings/testing/audio/${name}`);
      await expect(
        (await shown('录像.mp4', await sample('silent.mp4'))).locator('video'),
      ).toHaveJSProperty('videoWidth', 32);
      await expect(
        (await shown('录音.mp3', await sample('tone.mp3'))).locator('audio'),
      ).toHaveJSProperty('readyState', 4);
      await expect(
        (await shown('合同.pdf', samplePdf('劳动合同', '第一条'), 'pdf')).locator('canvas'),
      ).toContainText('第一条');

      const slides = (await shown('汇报.pptx', Buffer.from('幻灯片'))).frameLocator('iframe');
      await expect(slides.locator('body')).toHaveText(/^[0-9a-f]{32}\.pptx: 幻灯片$/);

      const svg =
        '<svg xmlns="http://www.w3.org/2000/svg"><script>localStorage.ran = 1</script></svg>';
      await expect(await shown('图.svg', Buffer.from(svg))).toHaveText(svg);
      const address = await page.getByRole('link', { name: '下载' }).getAttribute('href');
      const [saved] = await Promise.all([
        page.waitForEvent('download'),
        page.evaluate((url) => location.assign(url!), address),
      ]);
      expect(saved.suggestedFilename()).toBe('图.svg');
      expect(await page.evaluate(() => localStorage.ran)).toBeUndefined();
    } finally {
      await page.close();
      await demo.stop();
      service.server.close();
    }
  },
);
