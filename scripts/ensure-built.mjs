// Makes a fresh clone ready to run: its packages, its build and PostgreSQL.
import { ensureBuild, ensureNode, ensurePackages } from './building.mjs';
import { fail, install } from './installing.mjs';
import { say } from './language.mjs';

async function ensurePostgres() {
  const { findBinaries, installCommand } = await import('../dist/storage/embedded/binaries.js');
  if (findBinaries()) return;
  if (process.env.POSTGRES_BIN)
    fail(
      say(
        'PostgreSQL is not in POSTGRES_BIN. Correct it or unset it.',
        'PostgreSQL no está en POSTGRES_BIN. Corrige esa variable o quítala.',
      ),
    );
  await install('PostgreSQL', installCommand(), findBinaries);
}

ensureNode();
ensurePackages();
ensureBuild();
await ensurePostgres();
