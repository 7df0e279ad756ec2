import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { sampleChart } from '@/hrmserver/demo/sample-files';
import { test as demoTest, expect } from './fixtures';
import { addInbox } from './inboxes';
import { button, eml, mailText, open } from './screens';

interface Remote {
  url: string;
  /** Counted too, since a connection alone tells a sender that the mail was opened. */
  connections: number;
  asked: string[];
}

/** Another site, as far as the browser can tell. */
const test = demoTest.extend<{ remote: Remote }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  async remote({}, provide) {
    const remote: Remote = { url: '', connections: 0, asked: [] };
    const server = createServer((request, response) => {
      remote.asked.push(request.url! + (request.headers.referer ?? ''));
      response.end(sampleChart([50]));
    }).on('connection', () => remote.connections++);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    remote.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await provide(remote);
    server.closeAllConnections();
    server.close();
  },
});

const RUN = 'top.hasRun=true';

const hostile = (url: string): string[] => [
  `<script>${RUN}</script><script src="${url}/script"></script><img src=x onerror="${RUN}">
   <body onload="${RUN}"><details open ontoggle="${RUN}"></details><input autofocus onfocus="${RUN}">`,
  `<svg onload="${RUN}"><image href="${url}/svg"/><use href="${url}/use#a"/></svg>
   <math><mtext><table><mglyph><style><img src=x onerror="${RUN}"></style></table></mtext></math>
   <noscript><p title="</noscript><img src=${url}/noscript onerror=${RUN}>"></noscript>`,
  `<iframe src="${url}/frame"></iframe><iframe srcdoc="<script>${RUN}</script>"></iframe>
   <object data="${url}/object"></object><embed src="${url}/embed">
   <video src="${url}/video" poster="${url}/poster" autoplay></video><audio src="${url}/audio" autoplay></audio>`,
  `<meta http-equiv="refresh" content="0;url=${url}/refresh"><base href="${url}/"><img src="relative">
   <meta http-equiv="Content-Security-Policy" content="default-src *">
   ${['stylesheet', 'preconnect', 'prefetch', 'preload'].map((rel) => `<link rel=${rel} as=image href="${url}/${rel}">`).join('')}`,
  `<style>@import "${url}/import"; @\\69mport url(${url}/escaped);
   @font-face { font-family: f; src: url(${url}/font) }
   p { font-family: f; background: u\\72l(${url}/css); cursor: url(${url}/cursor), auto }
   p::after { content: image-set("${url}/set" 1x) }</style>`,
  `<img src="${url}/pixel" srcset="${url}/srcset 1x"><picture><source srcset="${url}/source"><img></picture>
   <table background="${url}/table"><tr><td style="background:url(${url}/cell)">x</table><input type=image src="${url}/input">`,
  `<style>html, body, button, nav, h2, [role=dialog] { color: rgb(255, 0, 0) !important; font-size: 40px !important }</style>
   </iframe></div><div style="position:fixed;inset:0;z-index:99999;background:red"></div>`,
  `<a href="javascript:${RUN}" target="_top">press</a><a href="/hrm/web/api/logout" target="_top">press</a>
   <form action="${url}/form" target="_top"><button>press</button></form>`,
];

const consoleLook = (page: Page) =>
  page.evaluate(() =>
    ['body', 'nav', '[role=dialog]', '[role=dialog] h2'].map((selector) => {
      const { color, fontSize, display } = getComputedStyle(document.querySelector(selector)!);
      return [color, fontSize, display].join();
    }),
  );

for (const isCleaned of [true, false]) {
  const source = isCleaned ? 'as the server stores it' : 'from a server that cleans nothing';
  test(`hostile HTML ${source} runs nothing, loads nothing and restyles nothing`, async ({
    page,
    remote,
  }) => {
    const inbox = await addInbox(page);
    const bodies = ['', ...hostile(remote.url)].map((html, at) => `<p>No. ${at}</p>${html}`);
    const ids = await inbox.add(...bodies.map((html) => eml({ html }).buffer));
    if (!isCleaned) {
      await page.route('**/emailInfoDetail', async (route) => {
        const reply = await (await route.fetch()).json();
        reply.data.content = bodies[ids.indexOf(reply.data.id)];
        await route.fulfill({ json: reply });
      });
    }

    let look;
    for (const [at, id] of ids.entries()) {
      if (at === 0) await inbox.open(`?id=${id}`);
      else
        await page.evaluate((id) => {
          history.pushState(null, '', `?id=${id}`);
          dispatchEvent(new PopStateEvent('popstate'));
        }, id);
      await expect(mailText(page)).toContainText(`No. ${at}`);
      await expect.poll(() => mailText(page).evaluate(() => document.readyState)).toBe('complete');
      for (const target of await mailText(page).getByText('press', { exact: true }).all())
        await target.click();
      expect(await consoleLook(page)).toEqual((look ??= await consoleLook(page)));
      await button(page, '复制地址').click({ trial: true });
    }
    await expect(page).toHaveURL(new RegExp(`id=${ids.at(-1)}$`));
    expect(await page.evaluate('window.hasRun')).toBeUndefined();
    expect(page.context().pages()).toHaveLength(1);
    expect(remote).toMatchObject({ connections: 0, asked: [] });
    await inbox.remove();
  });
}

test('remote pictures load once asked for, for that message alone, and learn no address', async ({
  page,
  remote,
}) => {
  const inbox = await addInbox(page);
  const withPicture = (name: string) =>
    eml({ html: `${name}<img src="${remote.url}/${name}">` }).buffer;
  const [, second] = await inbox.add(withPicture('first'), withPicture('second'));
  await inbox.open(`?id=${second}`);
  await button(page, '显示图片').click();
  await expect(mailText(page).locator('img')).toHaveJSProperty('naturalWidth', 56);
  await button(page, '下一封 (J)').click();
  await expect(mailText(page)).toContainText('first');
  await expect(button(page, '显示图片')).toBeVisible();

  await open(page, `file/filePreview?url=${remote.url}/hrm/web/hrmserver/storage/file/a/a.png`);
  await expect(page.getByText('没有可预览的文件')).toBeVisible();
  expect(remote.asked).toEqual(['/second']);
  await inbox.remove();
});

test('quoted text and a table of no width can be read in full', async ({ page }) => {
  const inbox = await addInbox(page);
  const html = `<p>见下</p><blockquote>身份证已寄出</blockquote><p>谢谢</p>
    <table style="table-layout:fixed;width:0px"><colgroup><col width="100"><col width="100"></colgroup>
    <tr><td style="overflow:hidden">姓名</td><td style="overflow:hidden">金额</td></tr></table>`;
  await inbox.open(`?id=${await inbox.add(eml({ html }).buffer)}`);
  for (const text of ['见下', '身份证已寄出', '谢谢', '姓名', '金额']) {
    await expect(mailText(page).getByText(text)).toBeInViewport({ ratio: 1 });
    expect((await mailText(page).getByText(text).boundingBox())!.width).toBeGreaterThan(90);
  }
  await inbox.remove();
});
