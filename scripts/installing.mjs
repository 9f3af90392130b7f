// Plain JavaScript with no dependencies: these scripts run before anything is installed or built.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { say } from './language.mjs';

export function fail(message) {
  console.error(message);
  process.exit(1);
}

export function hasProgram(name) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.some((folder) => folder !== '' && existsSync(join(folder, name)));
}

/** Runs a shell command with its output on standard error, which leaves standard output to the caller's own. */
export function succeeds(command, options = {}) {
  return spawnSync(command, { shell: true, stdio: ['inherit', 2, 2], ...options }).status === 0;
}

async function mayRun(command) {
  if (process.stdin.isTTY && !process.env.CI) {
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    const answer = await terminal
      .question(say(`Run this now?\n  ${command}\n[y/N] `, `¿Ejecuto esto ahora?\n  ${command}\n[s/N] `))
      .catch(() => '');
    terminal.close();
    return /^[ys]/i.test(answer.trim());
  }
  // With no terminal, nobody could type sudo's password.
  return !command.startsWith('sudo ') || succeeds('sudo -n true', { stdio: 'ignore' });
}

/** Installs something from the system's packages, or ends the process saying how to. */
export async function install(what, command, isInstalled) {
  if (!command)
    fail(
      say(
        `${what}: not found. Install it with this system's package manager, then try again.`,
        `No se encontró ${what}. Instálalo con el gestor de paquetes de este sistema, y vuelve a intentarlo.`,
      ),
    );
  console.error(say(`${what}: not found.`, `No se encontró ${what}.`));
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  if ((await mayRun(command)) && succeeds(command, { env }) && isInstalled()) return;
  fail(say(`To install it, run:\n  ${command}`, `Para instalarlo, ejecuta:\n  ${command}`));
}

function commandFor(servers) {
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  const names = (manager) => servers.map((server) => server[manager]).join(' ');
  if (hasProgram('apt-get')) {
    return `${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends ${names('apt')}`;
  }
  return hasProgram('brew') ? `brew install ${names('brew')}` : undefined;
}

/** Installs, in one command, those of the servers whose programs are missing. */
export async function ensurePrograms(servers) {
  const missing = servers.filter(({ program }) => !hasProgram(program));
  if (missing.length === 0) return;
  const isInstalled = () => missing.every(({ program }) => hasProgram(program));
  await install(missing.map(({ name }) => name).join(' and '), commandFor(missing), isInstalled);
}
