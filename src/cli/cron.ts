import { InvalidArgumentError, type Command } from 'commander';
import type { Question } from '../components/schedule/explanation.js';
import { wordsOf } from '../message/coded.js';
import { language, say, shown } from './language.js';

function upTo(most: number): (value: string) => number {
  return (value) => {
    if (/^[1-9]\d*$/.test(value) && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(
      say(`Give a whole number from 1 to ${most}.`, `Indica un número entero de 1 a ${most}.`),
    );
  };
}

async function cron(expression: string, question: Question, command: Command): Promise<void> {
  const { explainCron } = await import('../components/schedule/explanation.js');
  try {
    console.log(await explainCron(expression, question, language()));
  } catch (error) {
    command.error(`error: ${shown(wordsOf(error))}`);
  }
}

export function register(program: Command): void {
  program
    .command('cron')
    .description(
      say(
        'explain a cron expression, list its next runs and count them',
        'explica una expresión cron, lista sus próximas ejecuciones y las cuenta',
      ),
    )
    .argument('<expression>', say("in quotes, such as '0 7 * * 1-6'", "entre comillas, como '0 7 * * 1-6'"))
    .option(
      '--tz <zone>',
      say('its time zone, such as America/Mexico_City', 'su zona horaria, como America/Mexico_City'),
      'UTC',
    )
    .option(
      '--from <date>',
      say(
        'a date or time in that zone to start from, in place of now',
        'una fecha u hora de esa zona desde la cual empezar, en lugar de ahora',
      ),
    )
    .option('--days <n>', say('how many days to count over', 'sobre cuántos días contar'), upTo(366), 30)
    .option('--count <n>', say('how many runs to list', 'cuántas ejecuciones listar'), upTo(1000), 5)
    .action(cron);
}
