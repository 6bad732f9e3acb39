// A small repository with markup wherever a repository can hold text, and its reports.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const MARKUP = {
  file: '<img src=x onerror=alert(1)>.h',
  comment: '</script><script>alert(2)</script><!--',
  subject: 'Fix <b id="planted">the</b> {{data}} link',
  // git drops angle brackets from names, so this one arrives through quotes and entities.
  author: 'Eve " onmouseover="alert(3) &lt;i&gt; x',
};

export const ASSAY = resolve(process.env.ASSAY ?? 'build/assay');

export const branchy = (name, branches) =>
  `int ${name}(int x) {\n${Array.from({ length: branches }, (_, at) => `  if (x == ${at}) return ${at};\n`).join('')}  return x;\n}\n`;

const FIRST = {
  'assay.toml':
    '[[registration]]\nmacro = "REGISTER"\nkind = "kernel"\narguments = ["name", "backend", "dtypes"]\n',
  'README.md': '# Demo\nSee [the guide](guide.md).\n',
  'guide.md': '# Guide\n',
  'CMakeLists.txt':
    'project(demo)\nExternalProject_Add(zlib GIT_REPOSITORY https://example.org/zlib.git GIT_TAG master)\n',
  'core/tensor.h': 'struct Tensor {};\n',
  'core/tensor.cc': `#include "core/tensor.h"\n${branchy('Size', 3)}`,
  'ops/relu.h': '#include "core/tensor.h"\nvoid Relu(Tensor x);\n',
  'ops/relu.cc':
    '#include "ops/relu.h"\nREGISTER(relu, CPU, float, double);\nREGISTER(relu, GPU, float);\nREGISTER(abs, CPU, float);\n',
};
const SECOND = {
  'README.md': '# Demo\nSee [the guide](gone.md).\n',
  'core/tensor.cc': `#include "core/tensor.h"\n#include "ops/relu.h"\n${branchy('Size', 5)}`,
  [`ops/${MARKUP.file}`]: `/// \\param count ${MARKUP.comment}\nvoid Reserve(int size);\n`,
};

/** Each of `more` holds the files of a commit between the tags v1 and v2. */
export function makeFixture(more = []) {
  const folder = mkdtempSync(join(tmpdir(), 'assay-browser-'));
  const repository = join(folder, 'demo');
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_SYSTEM: '/dev/null' };
  const git = (args, extra) =>
    execFileSync('git', ['-C', repository, ...args], {
      env: { ...env, ...extra },
      encoding: 'utf8',
    }).trim();
  const commit = (files, author, subject, day) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(repository, path)), { recursive: true });
      writeFileSync(join(repository, path), text);
    }
    const time = `${day}T12:00:00Z`;
    git(['add', '-A']);
    git(['-c', `user.name=${author}`, '-c', 'user.email=a@example.org', 'commit', '-m', subject], {
      GIT_AUTHOR_DATE: time,
      GIT_COMMITTER_DATE: time,
    });
  };
  mkdirSync(repository);
  git(['init', '-q']);
  git(['remote', 'add', 'origin', 'https://ann:secret@github.com/example/demo.git']);
  commit(FIRST, 'Ann', 'Start', '2020-01-01');
  git(['tag', 'v1']);
  commit(
    { 'core/tensor.cc': `#include "core/tensor.h"\n${branchy('Size', 4)}` },
    'Ann',
    'Add a size',
    '2020-06-01',
  );
  more.forEach((files, at) => commit(files, 'Ann', `Add part ${at}`, `2021-05-1${at}`));
  commit(SECOND, MARKUP.author, MARKUP.subject, '2021-06-01');
  git(['tag', 'v2']);

  /** Runs assay and returns the path of the page that it wrote. */
  const report = (name, ...args) => {
    const output = join(folder, `${name}.html`);
    execFileSync(
      ASSAY,
      [...args, '--db', join(folder, 'index.db'), '--format', 'html', '--output', output],
      { cwd: repository },
    );
    return output;
  };
  /** Returns the path of a second work tree, at the tag. */
  const checkOut = (tag, name) => {
    git(['worktree', 'add', '-q', '--detach', join(folder, name), tag]);
    return join(folder, name);
  };
  return { folder, checkOut, head: git(['rev-parse', 'HEAD']), report };
}
