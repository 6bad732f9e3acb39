// The pages as a new reader uses them, on a repository with a dozen modules and long lists.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { gunzipSync } from 'node:zlib';

import { clickThrough, launch, overflowOf, visitWith } from './browser.js';
import { ASSAY, branchy, makeFixture } from './fixture.js';

const PHONE = { width: 390, height: 700 };
const times = (size, make) => Array.from({ length: size }, (_, at) => make(at));

/** Module n includes the one below it, and the lowest n times. */
function modules() {
  return times(12, (n) => {
    const headers = times(n, (at) => `#include "m0/part${at}.h"\n`).join('');
    const below = n > 1 ? `#include "m${n - 1}/api.h"\n` : '';
    return [
      [`m0/part${n}.h`, `int Part${n}();\n`],
      [`m${n}/api.h`, `int Run${n}(int x);\n`],
      [`m${n}/api.cc`, `${headers}${below}${branchy(`Run${n}`, 4)}`],
    ];
  }).flat();
}

const kernel = (name, dtype) => `PD_REGISTER_KERNEL(${name}, CPU, ALL_LAYOUT, Run, ${dtype}) {}\n`;
const hot = (version) => ({
  'ops/gpu/hot.cu': branchy('Hot', 30 + version),
  'ops/gpu/hot.cu.h': branchy('Near', 40 + version),
  'ops/gpudnn/other.cu': branchy('Other', 50 + version),
});

let browser, fixture, review, diff, trend;
const visit = (...args) => visitWith(browser, ...args);

before(async () => {
  const kernels = [
    '#include "paddle/phi/core/kernel_registry.h"\n',
    kernel('half', 'phi::dtype::float16'),
    kernel('brain', 'phi::dtype::bfloat16'),
    'PD_REGISTER_KERNEL_FOR_ALL_DTYPE(assign, CPU, ALL_LAYOUT, Run) {}\n',
    ...times(60, (at) => kernel(`op${at}`, 'float')),
  ];
  const documented = times(30, (at) => `/// \\param count Size.\nvoid Grow${at}(int size);\n`);
  fixture = makeFixture([
    {
      ...Object.fromEntries(modules()),
      'ops/kernels.cc': kernels.join(''),
      'ops/gpu/CMakeLists.txt': 'add_library(gpu hot.cu)\n',
      'ops/grow.h': documented.join(''),
      'm11/tests/api_test.cc': '#include "m0/api.h"\n',
    },
    ...times(6, hot),
  ]);
  trend = fixture.report('trend', 'trend', '--tags', 'v*');
  diff = fixture.report('diff', 'diff', 'v1', 'v2');
  review = fixture.report('review', 'scan', '.');
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(fixture.folder, { recursive: true });
});

const statusOf = async (view) => parseInt(await view.find('[role=status]').text());
const follow = async (link, view) => {
  await link.click();
  await view.find('[role=status]').one();
};

test('a data type matches whole, and kernels for every type have it', () =>
  visit(review, '#kernels?on=CPU&dtype=float16', async (page, view) => {
    assert.deepEqual(await view.find('tbody summary').texts(), ['assign', 'half']);
  }));

test('a path is a whole file or folder, and a hot spot leads to its findings by keyboard', () =>
  visit(review, '#history', async (page, view) => {
    const symbols = () => view.find('.symbol').texts();
    const link = view.find('td a[href*="hot.cu&"]');
    const promised = Number(await link.text());
    await link.press('Enter');
    assert.equal(await statusOf(view), promised);
    assert.deepEqual([...new Set(await symbols())], ['Hot']);
    await view.set('Path', 'ops/gpu');
    assert.deepEqual([...new Set(await symbols())].sort(), ['Hot', 'Near']);
  }));

test('a count is the same wherever it stands', async () => {
  await visit(review, '#docs?rule=wrong-parameter-name', async (page, view) => {
    assert.match(await view.find('.selection').text(), /\b31 findings/);
    await follow(view.find('.selection').find('a', '31 findings'), view);
    assert.equal(await statusOf(view), 31);
  });
  await visit(review, '#modules?module=ops', async (page, view) => {
    const link = view.find('.selection .tiles a');
    const promised = Number(await link.text());
    await follow(link, view);
    assert.equal(await statusOf(view), promised);
  });
  await visit(review, '#modules?from=m11&to=m0', async (page, view) => {
    assert.equal(await view.find('.edge.chosen text').text(), '11');
    assert.match(await view.find('.selection').text(), /11 includes from source and 1 other/);
  });
});

test('Back returns to the same place, unfolded as it was', () =>
  visit(review, '#kernels', async (page, view) => {
    await view.find('button', 'Show more').click();
    const place = () =>
      page.evaluate(() => [scrollY, document.querySelector('.scroller').scrollTop]);
    await view
      .find('tbody tr')
      .at(-1)
      .with((row) => row.scrollIntoView());
    const left = await place();
    assert.ok(left[1] > 0);
    await page.evaluate(() => (location.hash = '#docs'));
    await view.find('h1', 'Docs').one();
    await page.goBack();
    await view.find('[role=status]').one();
    assert.deepEqual(await place(), left);
    assert.equal(await view.find('tbody tr').count(), await statusOf(view));
  }));

test('a diff leads from a move to its files and their findings', () =>
  visit(diff, '', async (page, view) => {
    const quality = view.find('.moves', /^Quality/);
    await quality.find('summary', /complex/).click();
    const row = quality.find('tr', 'other.cu');
    assert.match(await row.text(), /−\d\.\d{3}/);
    await follow(row.find('a', /1 new complex-function/), view);
    assert.deepEqual(await view.find('.symbol').texts(), ['Other']);
  }));

test('a trend explains each step, and gives its rules points and no row of zeros', async () => {
  await visit(trend, '#moves', async (page, view) => {
    await view.find('.moves summary', /complex/).click();
    await view.find('a', 'ops/gpudnn/other.cu:1').one();
  });
  await visit(trend, '#rules', async (page, view) => {
    const rows = await view.find('tbody tr').texts();
    assert.ok(rows.some((row) => /^complex-function[^]*−\d/.test(row)));
    for (const row of rows) assert.match(row, /\s[1-9]/);
  });
});

test('a comparison gives verdicts, and the operators that one side alone lists', () => {
  const other = fixture.checkOut('v1', 'old');
  return visit(fixture.report('compare', 'compare', '.', other), '', async (page, view) => {
    assert.match(await view.text(), /no clear difference/);
    assert.equal((await clickThrough(page)).at(-1), 'Operators');
    await view.set('Listed in', 'old');
    assert.deepEqual(await view.find('td:first-child code').texts(), ['abs', 'relu']);
    await view.set('But not in', 'demo');
    assert.equal(await statusOf(view), 0);
  });
});

test('a dimension names the measures that it lacks', () =>
  visit(review, '#dependencies', async (page, view) => {
    const lines = await view.find('.left-out').texts();
    assert.ok(lines.length > 0 && new Set(lines).size === lines.length);
    for (const line of lines) assert.match(line, /\w was not measured: \w/);
  }));

test('the verdict has intervals, risks and headlines, and a measure opens to its files', async () => {
  await visit(review, '', async (page, view) => {
    assert.match(await view.text(), /interval \d\.\d–\d[^]*Risks[^]*zlib[^]*Deductions/);
    assert.ok((await view.find('.headline').count()) > 0);
  });
  await visit(review, '#quality', async (page, view) => {
    const card = view.find('details', /complex.*the files that cost most/);
    await card.find('summary').click();
    await card.find('a', 'ops/gpudnn/other.cu:1').one();
  });
});

test('no arrow runs behind a box, and the heaviest are drawn', () =>
  visit(review, '#modules', async (page, view) => {
    assert.ok((await view.find('.node').count()) >= 12);
    assert.equal(await view.find('.edge[href*="from=m11&to=m0"]').count(), 1);
    const hidden = await page.evaluate(() => {
      const boxes = [...document.querySelectorAll('.node rect')].map((box) => box.getBBox());
      const isInBox = ({ x, y }) =>
        boxes.some(
          (b) => x > b.x + 1 && x < b.x + b.width - 1 && y > b.y + 1 && y < b.y + b.height - 1,
        );
      return [...document.querySelectorAll('.edge path.reach')].filter((path) =>
        Array.from({ length: 100 }, (_, at) =>
          path.getPointAtLength((at * path.getTotalLength()) / 100),
        ).some(isInBox),
      ).length;
    });
    assert.equal(hidden, 0);
  }));

test('a module that holds others opens to a map of them', () =>
  visit(review, '#modules?module=ops', async (page, view) => {
    await view.find('a', 'see their map').click();
    await view.find('p', 'Only what ops holds is drawn').one();
    const names = await view.find('.node title').texts();
    assert.ok(
      names.includes('ops/gpu') && names.every((name) => name.startsWith('ops')),
      names.join(),
    );
  }));

test('a phone shows every column, and labels that can be read', async () => {
  const check = async (page) => {
    const faults = await page.evaluate(() => ({
      hidden: [...document.querySelectorAll('#view td:not(:empty)')].filter(
        (cell) => getComputedStyle(cell).display === 'none',
      ).length,
      small: [...document.querySelectorAll('#view svg text')].filter(
        (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 9,
      ).length,
    }));
    assert.deepEqual(faults, { hidden: 0, small: 0 }, page.url());
    assert.equal(await overflowOf(page), 0, page.url());
  };
  for (const file of [review, diff, trend])
    await visit(file, '', (page) => clickThrough(page, () => check(page)), PHONE);
});

test('paper has all rows, and the kernel table keeps its header', () =>
  visit(review, '#kernels', async (page, view, whole) => {
    await view.find('.scroller').with((box) => box.scrollTo(0, 600));
    const [box, head] = await Promise.all(
      ['.scroller', 'th'].map((part) =>
        view
          .find(part)
          .at(0)
          .with((node) => node.getBoundingClientRect().y),
      ),
    );
    assert.ok(Math.abs(head - box) < 2);
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    const rows = whole.find('#paper [aria-label="Kernels by backend"] tbody tr');
    assert.equal(await rows.count(), 65);
  }));

test('the theme outlasts a reload, and an address that names nothing says so', () =>
  visit(review, '', async (page, view, whole) => {
    await whole.find('button', 'Light / dark').click();
    await page.reload();
    assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), 'light');
    for (const start of ['', 'docs?rule=', 'modules?module=', 'findings?rule=', 'kernels?on=']) {
      const name = `nothing${start.length}`;
      await page.evaluate((hash) => (location.hash = hash), start + name);
      await view.find('[role=alert]', name).one();
    }
  }));

test('a view has its title, a card its link and the focus, and no text has raw backticks', () =>
  visit(review, '', async (page, view, whole) => {
    await clickThrough(page, async () => {
      assert.ok((await page.title()).startsWith(await view.find('h1').text()));
      assert.doesNotMatch(await view.text(), /`/, page.url());
    });
    await whole.find('#contents a[href="#docs"]').click();
    await view.find('h3 a[href="#docs?rule=broken-link"]').click();
    await view.find('.selection:focus').one();
    await page.keyboard.press('Tab');
    assert.equal(await view.find('.selection :focus').count(), 1);
  }));

test('links take the form of their forge', async () => {
  const homes = {
    'git@github.com:a/b.git': 'https://github.com/a/b',
    'ssh://git@gitlab.com:22/a/group/b.git': 'https://gitlab.com/a/group/b/-',
    'https://gitee.com/a/b': 'https://gitee.com/a/b',
    'https://gitcode.com/a/b.git/': 'https://gitcode.com/a/b',
  };
  const moved = join(fixture.folder, 'moved.html');
  for (const [remote, home] of Object.entries(homes)) {
    writeFileSync(
      moved,
      readFileSync(review, 'utf8').replace('https://github.com/example/demo.git', remote),
    );
    await visit(moved, '#findings?path=ops/gpu/hot.cu', async (page, view) => {
      const [place, commit] = await view
        .find('a.place')
        .withAll((links) => links.map(({ href }) => href));
      assert.equal(place, `${home}/blob/${fixture.head}/ops/gpu/hot.cu#L1`);
      assert.equal(commit.slice(0, -40), `${home}/commit/`);
    });
  }
});

test("a released index's revision still has its map and its kernels", () => {
  const index = join(fixture.folder, 'released.db');
  const file = join(fixture.folder, 'released.html');
  writeFileSync(index, gunzipSync(readFileSync('fixtures/released/format1.db.gz')));
  execFileSync(ASSAY, ['report', '--db', index, '--format', 'html', '--output', file]);
  return visit(file, '#modules', async (page, view) => {
    assert.ok((await view.find('.edge').count()) > 0);
    assert.ok((await clickThrough(page)).includes('Kernels'));
  });
});
