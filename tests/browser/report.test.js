import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { clickThrough, launch, open, overflowOf, printOnScreen, visitWith } from './browser.js';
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
  visit(review, '', async (page, view, whole) => {
    assert.match(await view.find('.explaining p').at(0).text(), /lines of product code/);
    await whole.find('#contents').find('a', 'The map').click();
    await view.find('.explaining li b', 'core').at(0).one();
  }));

test('an edge lists its includes, and a module its parts and scores', () =>
  visit(review, '#modules', async (page, view) => {
    await view.find('.matrix').find('a[aria-label^="core → ops"]').click();
    assert.match(await view.find('.selection').text(), /core\/tensor\.cc:2\s+ops\/relu\.h/);
    await view.find('.node', 'ops').click();
    await view.find('h3, h4', 'Its parts').one();
    assert.match(await view.find('.selection').text(), /Its scores[^]*Architecture/);
  }));

test('filters narrow the findings, and the URL restores them', () =>
  visit(review, '#findings', async (page, view) => {
    await view.set('Dimension', 'docs');
    await view.set('Search', 'GONE.md');
    assert.equal(await page.evaluate(() => location.hash), '#findings?dimension=docs&q=GONE.md');
    await page.reload();
    assert.deepEqual(await view.find('.symbol').texts(), ['gone.md']);
    await view.set('Severity', 'error');
    assert.match(await view.find('[role=status]').text(), /^0 of/);
  }));

test('the kernel matrix finds backend gaps', () =>
  visit(review, '#kernels?on=CPU&not=GPU', async (page, view) => {
    assert.deepEqual(await view.find('tbody summary').texts(), ['abs']);
  }));

test('markup in a file name, a comment, a subject and an author stays text', async () => {
  const isInert = async (page) => {
    assert.equal((await page.$$('img, #planted, [onmouseover], #view script, #view i')).length, 0);
  };
  await visit(review, '#findings?rule=wrong-parameter-name', async (page, view) => {
    const text = await view.text();
    for (const markup of Object.values(MARKUP)) assert.ok(text.includes(markup), markup);
    await clickThrough(page, () => isInert(page));
  });
  await visit(diff, '#new', async (page, view) => {
    const text = await view.text();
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
  const { page } = await open(browser, tampered);
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.match(await page.evaluate(() => [...document.scripts].at(-1).text), /window\.ran/);
  await page.close();
});

test('the page says when excerpts were left out', async () => {
  const trimmed = join(fixture.folder, 'trimmed.html');
  writeFileSync(
    trimmed,
    readFileSync(review, 'utf8').replace('"omitted":{"excerpts":0', '"omitted":{"excerpts":7'),
  );
  await visit(trimmed, '#findings', async (page, view) =>
    assert.match(await view.text(), /7 findings have no code excerpt/),
  );
});

test("a permalink names the commit, and nothing holds the remote's password", () =>
  visit(review, '#findings?q=gone.md', async (page, view) => {
    const url = await view.find('a', 'README.md:2').with((link) => link.href);
    assert.equal(url, `https://github.com/example/demo/blob/${fixture.head}/README.md?plain=1#L2`);
    assert.ok(!readFileSync(review, 'utf8').includes('secret'));
  }));

test('it works by keyboard', () =>
  visit(review, '', async (page, view) => {
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    const target = view.find('a[href="#architecture"]:focus');
    for (let tabs = 0; tabs < 40 && (await target.count()) === 0; tabs++)
      await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await view.find('h1', 'Architecture').one();
    assert.equal(await page.evaluate(() => document.activeElement.id), 'view');
  }));

test('no view is wider than a phone, and dark follows the system', () =>
  visit(
    review,
    '',
    async (page, view, whole) => {
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await background(), 'rgb(20, 23, 27)');
      await whole.find('button', 'Light / dark').click();
      assert.equal(await background(), 'rgb(251, 251, 249)');
      await clickThrough(page, async () => assert.equal(await overflowOf(page), 0, page.url()));
    },
    { width: 375, height: 700 },
  ));

test('print lays out every part, within the paper', () =>
  visit(
    review,
    '',
    async (page, view, whole) => {
      await printOnScreen(page);
      const parts = await whole.find('#contents a:not([href="#findings"])').count();
      assert.equal(
        await whole.find('h1').withAll((all) => all.filter((h1) => h1.offsetHeight > 0).length),
        parts,
      );
      assert.equal(await overflowOf(page), 0, page.url());
    },
    { width: 700, height: 1000 },
  ));

test('the diff and trend pages show their figures', async () => {
  await visit(diff, '#structure', async (page, view) =>
    assert.match(await view.text(), /core → ops/),
  );
  await visit(trend, '', async (page, view) => {
    assert.equal(await view.find('.chart').at(0).find('circle').count(), 2);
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
    assert.match(await view.find('tr', 'violation').text(), /README\.md:2[^]*saxpy\.cu:2/);
  });
});
