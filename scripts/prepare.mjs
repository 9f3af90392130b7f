// npm runs this after installing here, before packing, and when another project installs this folder or its git URL.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ensureBuild, ensureNode, ensurePackages, root } from './building.mjs';

const { npm_command: command, npm_config_local_prefix: project, npm_config_global: isGlobal } = process.env;
const hasJustInstalled =
  ['ci', 'install', 'update'].includes(command) && isGlobal !== 'true' && relative(root, project) === '';

ensureNode();
// What was installed here is what the user asked for, even if `--omit=dev` left the compiler out.
if (!hasJustInstalled) ensurePackages();
if (existsSync(join(root, 'node_modules/typescript'))) ensureBuild();
