import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { projectPath } from '../project-path.js';

// Ends a router whose runner was killed outright and could not stop it.
const LIFETIME_SECONDS = 600;

/** `arriero run` in a process of its own, so that the checks see only what anyone outside could. */
export class RouterProcess {
  /** Everything it has printed. */
  readonly lines: string[] = [];
  hasEnded = false;

  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;

  /** Nothing of the learner's own settings gets in: `folder` has no `.env`, and the environment is given whole. */
  constructor(paths: string[], folder: string, environment: Record<string, string>) {
    const command = [
      projectPath('dist', 'main.js'),
      'run',
      '--max-seconds',
      String(LIFETIME_SECONDS),
      ...paths,
    ];
    const child = spawn(process.execPath, command, { cwd: folder, env: environment, stdio: 'pipe' });
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => this.lines.push(line));
    }
    child.on('error', (error) => this.lines.push(error.message));
    this.child = child;
    this.ended = new Promise((resolve) => {
      child.on('close', () => {
        this.hasEnded = true;
        resolve();
      });
    });
  }

  /** There is nothing worth draining in a throwaway system, and a learner's route may never end. */
  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.ended;
  }
}
