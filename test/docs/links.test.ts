import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '../support/folders.js';
import { anchorsOf, markdownFiles, relativeLinks } from './markdown.js';

function brokenLinks(file: string) {
  return relativeLinks(file).filter((link) => {
    const [path, anchor] = decodeURI(link).split('#');
    const target = path ? join(dirname(file), path) : file;
    if (!existsSync(target)) return true;
    return anchor !== undefined && target.endsWith('.md') && !anchorsOf(target).includes(anchor);
  });
}

test('every relative link in the Markdown reaches its file and its heading', () => {
  const files = markdownFiles();
  expect(files).toEqual(expect.arrayContaining(['README.md', 'docs/routes.md', 'lessons/README.md']));
  expect(files.flatMap((file) => brokenLinks(file).map((link) => `${file}: ${link}`))).toEqual([]);
});

test('a missing file or heading is found, and code is not taken for either', () => {
  const folder = temporaryFolder({
    'a.md': '[a](b.md#qué-es-run) [`b`](c.md) ![c](b.md#comment) [d](#top) `[e](f.md)`',
    'b.md': '## ¿Qué es `run`?\n```sh\n# comment\n```\n',
  });
  expect(brokenLinks(join(folder, 'a.md'))).toEqual(['c.md', 'b.md#comment', '#top']);
});
