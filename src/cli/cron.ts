import { InvalidArgumentError, type Command } from 'commander';
import type { Question } from '../components/schedule/explanation.js';
import { messageOf } from '../engine/errors.js';

function upTo(most: number): (value: string) => number {
  return (value) => {
    if (/^[1-9]\d*$/.test(value) && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

async function cron(expression: string, question: Question, command: Command): Promise<void> {
  const { explainCron } = await import('../components/schedule/explanation.js');
  try {
    console.log(await explainCron(expression, question));
  } catch (error) {
    command.error(`error: ${messageOf(error)}`);
  }
}

export function register(program: Command): void {
  program
    .command('cron')
    .description('explain a cron expression, list its next runs and count them')
    .argument('<expression>', "in quotes, such as '0 7 * * 1-6'")
    .option('--tz <zone>', 'its time zone, such as America/Mexico_City', 'UTC')
    .option('--from <date>', 'a date or time in that zone to start from, in place of now')
    .option('--days <n>', 'how many days to count over', upTo(366), 30)
    .option('--count <n>', 'how many runs to list', upTo(1000), 5)
    .action(cron);
}
