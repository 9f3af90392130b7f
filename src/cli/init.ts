import type { Command } from 'commander';

async function init(folder: string): Promise<void> {
  const { writeStarter } = await import('./starter.js');
  console.log(writeStarter(folder).join('\n'));
}

export function register(program: Command): void {
  program
    .command('init')
    .description('write a small working project, keeping every file that is already there')
    .argument('[folder]', 'where to write it', '.')
    .action(init);
}
