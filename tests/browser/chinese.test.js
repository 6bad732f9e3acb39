// The pages under --lang zh.

import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { after, before, test } from 'node:test';

import { clickThrough, launch, visitWith } from './browser.js';
import { makeFixture } from './fixture.js';

let browser;
let fixture;

before(async () => {
  browser = await launch();
  fixture = makeFixture();
});

after(async () => {
  await browser?.close();
  rmSync(fixture.folder, { recursive: true });
});

const COMMANDS = {
  review: () => ['scan'],
  diff: () => ['diff', 'v1', 'v2'],
  trend: () => ['trend', 'v1', 'v2'],
  compare: () => ['compare', '.', fixture.checkOut('v1', 'older')],
};

for (const [name, command] of Object.entries(COMMANDS)) {
  test(`every view of the ${name} is in Chinese`, () =>
    visitWith(
      browser,
      fixture.report(name, ...command(), '--lang', 'zh'),
      '',
      async (page, view) => {
        assert.equal(await page.evaluate(() => document.documentElement.lang), 'zh-CN');
        const headings = await clickThrough(page, async () => {
          const text = await view.text();
          assert.doesNotMatch(text, /\{\d\}|undefined/);
          assert.doesNotMatch(
            text.replace(/.*\{\{data\}\}.*/g, ''),
            /[a-z]+ (the|of|is|are) [a-z]+ /,
          );
        });
        for (const heading of headings) assert.match(heading, /\p{Script=Han}|^Kernel$/u);
      },
    ));
}
