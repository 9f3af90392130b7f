import { readFileSync } from 'node:fs';
import { generatedPages } from '../../scripts/generated-docs.js';
import { createApplication } from '../../src/cli/application.js';
import { Catalog } from '../../src/engine/catalog.js';

test('the generated parts of the manual match the definitions, or else run npm run docs', async () => {
  const app = await createApplication({ paths: [], start: false });
  const pages = generatedPages(app.get(Catalog));
  await app.close();
  expect(pages['docs/reference/steps.md']).toContain('\n## setBody\n');
  for (const [file, text] of Object.entries(pages)) expect(readFileSync(file, 'utf8')).toBe(text);
});
