import { resolve } from 'node:path';
import { verifica } from './verifica.js';

const [lessonFolder = '.', ...args] = process.argv.slice(2);
process.exitCode = await verifica(resolve(lessonFolder), args);
