import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { clickThrough, launch, open, visitWith } from './browser.js';
import { makeFixture, MARKUP } from './fixture.js';

let browser, fixture, trend, diff, review;

before(async () => {
  fixture = makeFixture();
  trend = fixture.report('trend', 'trend', '--tags', 'v*');
  diff = fixture.report('diff', 'diff', 'v1', 'v2');
  review = fixture.report('review', 'scan', '.');
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(fixture.folder, { recursive: true });
});

const visit = (...args) => visitWith(browser, ...args);

test("the parts come in a reviewer's order", () =>
  visit(review, '', async (page) => {
    const dimensions = ['Architecture', 'Abstraction', 'Quality', 'Tests', 'Dependencies', 'Docs'];
    const inventory = ['Kernels', 'Third parties', 'Hot spots and age'];
    assert.deepEqual(await clickThrough(page), [
      'Verdict',
      'The map',
      'Key abstractions',
      'How it is extended',
      'The build',
      'How it grew',
      'Where to start reading',
      'Module map',
      ...dimensions,
      ...inventory,
      'Releases',
      'All findings',
    ]);
  }));

test('the explaining chapters word the verdict and list the modules', () =>
  visit(review, '', async (page, view) => {
    assert.match(await view.locator('.explaining p').first().innerText(), /lines of its own code/);
    await page.locator('#contents').getByRole('link', { name: 'The map' }).click();
    await view.locator('.explaining li b', { hasText: 'core' }).first().waitFor();
  }));

test('an edge lists its includes, and a module its parts and scores', () =>
  visit(review, '#modules', async (page, view) => {
    await view
      .locator('.matrix')
      .getByRole('link', { name: /^core → ops/ })
      .click();
    assert.match(await view.locator('.selection').innerText(), /core\/tensor\.cc:2\s+ops\/relu\.h/);
    await view.locator('.node', { hasText: 'ops' }).click();
    await view.getByText('Its parts').waitFor();
    assert.match(await view.locator('.selection').innerText(), /Its scores[^]*Architecture/);
  }));

test('filters narrow the findings, and the URL restores them', () =>
  visit(review, '#findings', async (page, view) => {
    await view.getByLabel('Dimension').selectOption('docs');
    await view.getByLabel('Search', { exact: true }).fill('GONE.md');
    assert.equal(await page.evaluate(() => location.hash), '#findings?dimension=docs&q=GONE.md');
    await page.reload();
    assert.deepEqual(await view.locator('.symbol').allInnerTexts(), ['gone.md']);
    await view.getByLabel('Severity').selectOption('error');
    assert.match(await view.getByRole('status').innerText(), /^0 of/);
  }));

test('the kernel matrix finds backend gaps', () =>
  visit(review, '#kernels?on=CPU&not=GPU', async (page, view) => {
    assert.deepEqual(await view.locator('tbody summary').allInnerTexts(), ['abs']);
  }));

test('markup in a file name, a comment, a subject and an author stays text', async () => {
  const isInert = async (page) => {
    assert.equal(
      await page.locator('img, #planted, [onmouseover], #view script, #view i').count(),
      0,
    );
  };
  await visit(review, '#findings?rule=wrong-parameter-name', async (page, view) => {
    const text = await view.innerText();
    for (const markup of Object.values(MARKUP)) assert.ok(text.includes(markup), markup);
    await clickThrough(page, () => isInert(page));
  });
  await visit(diff, '#new', async (page, view) => {
    const text = await view.innerText();
    for (const markup of [MARKUP.file, MARKUP.subject, MARKUP.author])
      assert.ok(text.includes(markup), markup);
    await clickThrough(page, () => isInert(page));
  });
  await visit(review, `#findings?rule=${encodeURIComponent(MARKUP.file)}`, isInert);
});

test("the policy refuses a script that is not the page's own", async () => {
  const tampered = join(fixture.folder, 'tampered.html');
  writeFileSync(
    tampered,
    readFileSync(review, 'utf8').replace('</body>', '<script>window.ran = true</script>'),
  );
  const { page, problems } = await open(browser, tampered);
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.match(problems.join(), /Content Security Policy/);
  await page.close();
});

test('the page says when excerpts were left out', async () => {
  const trimmed = join(fixture.folder, 'trimmed.html');
  writeFileSync(
    trimmed,
    readFileSync(review, 'utf8').replace('"omitted":{"excerpts":0', '"omitted":{"excerpts":7'),
  );
  await visit(trimmed, '#findings', async (page, view) =>
    assert.match(await view.innerText(), /7 findings have no code excerpt/),
  );
});

test("a permalink names the commit, and nothing holds the remote's password", () =>
  visit(review, '#findings?q=gone.md', async (page, view) => {
    const url = await view.getByRole('link', { name: 'README.md:2' }).getAttribute('href');
    assert.equal(url, `https://github.com/example/demo/blob/${fixture.head}/README.md?plain=1#L2`);
    assert.ok(!readFileSync(review, 'utf8').includes('secret'));
  }));

test('it works by keyboard', () =>
  visit(review, '', async (page, view) => {
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    const target = view.locator('a[href="#architecture"]:focus');
    for (let tabs = 0; tabs < 40 && (await target.count()) === 0; tabs++)
      await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await view.getByRole('heading', { name: 'Architecture', level: 1 }).waitFor();
    assert.equal(await page.evaluate(() => document.activeElement.id), 'view');
  }));

test('no view is wider than a phone, and dark follows the system', () =>
  visit(
    review,
    '',
    async (page) => {
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await background(), 'rgb(20, 23, 27)');
      await page.getByRole('button', { name: 'Light / dark' }).click();
      assert.equal(await background(), 'rgb(251, 251, 249)');
      await clickThrough(page, async () =>
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          375,
          page.url(),
        ),
      );
    },
    { viewport: { width: 375, height: 700 }, colorScheme: 'dark' },
  ));

test('print lays out every part, within the paper', () =>
  visit(
    review,
    '',
    async (page) => {
      await page.emulateMedia({ media: 'print' });
      await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
      const parts = await page.locator('#contents a:not([href="#findings"])').count();
      assert.equal(await page.locator('h1:visible').count(), parts);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 700);
    },
    { viewport: { width: 700, height: 1000 } },
  ));

test('the diff and trend pages show their figures', async () => {
  await visit(diff, '#structure', async (page, view) =>
    assert.match(await view.innerText(), /core → ops/),
  );
  await visit(trend, '', async (page, view) => {
    assert.equal(await view.locator('.chart').first().locator('circle').count(), 2);
    assert.deepEqual(await clickThrough(page), [
      'Scores',
      'Why they moved',
      'Key measures',
      'Findings by rule',
    ]);
  });
});

test('the conformance page sets the design beside the code', async () => {
  const operator = join(fixture.folder, 'saxpy');
  mkdirSync(operator);
  writeFileSync(join(operator, 'README.md'), '```assay\nforbids = ["atomicAdd"]\n```\n');
  writeFileSync(
    join(operator, 'saxpy.cu'),
    '__global__ void saxpy(float* y) {\n  atomicAdd(y, 1.0f);\n}\n',
  );
  await visit(fixture.report('conform', 'conform', operator), '', async (page, view) => {
    assert.match(
      await view.locator('tr', { hasText: 'violation' }).innerText(),
      /README\.md:2[^]*saxpy\.cu:2/,
    );
  });
});
