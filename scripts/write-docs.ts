import { writeFileSync } from 'node:fs';
import { createApplication } from '../dist/cli/application.js';
import { Catalog } from '../dist/engine/catalog.js';
import { generatedPages } from './generated-docs.js';

const app = await createApplication({ paths: [], start: false });
for (const [file, text] of Object.entries(generatedPages(app.get(Catalog)))) writeFileSync(file, text);
await app.close();
