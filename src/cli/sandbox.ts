import { Option, type Command } from 'commander';
import { mistake } from '../message/coded.js';
import { say, shown } from './language.js';
import { listenForStop, untilStopped } from './stop-request.js';

async function sandbox({ acknowledge }: { acknowledge?: boolean }): Promise<void> {
  const stop = listenForStop();
  const [{ Sandbox }, { showSandbox }] = await Promise.all([
    import('../practice/sandbox/sandbox.js'),
    import('../practice/sandbox/show-sandbox.js'),
  ]);
  const destinations = new Sandbox(await dataFolder(), { acknowledge });
  const settings = await destinations.start();
  try {
    const ready = say(
      'The sandbox is ready. Ctrl-C stops it.',
      'El entorno de práctica está listo. Ctrl-C lo detiene.',
    );
    console.log(`${ready}\n\n${shown(showSandbox(destinations, settings))}\n`);
    console.log(say('To deliver to it, in another terminal:', 'Para hacerle entregas, en otra terminal:'));
    console.log(`  set -a; . '${destinations.settingsFile}'; set +a; npx arriero run`);
    await untilStopped(stop);
  } finally {
    await destinations.stop();
  }
}

interface TenderFlags {
  change?: boolean;
  cancel?: boolean;
  faulty?: boolean;
  again?: boolean;
  weight?: string;
}

async function dataFolder(): Promise<string> {
  const { Settings } = await import('../environment/settings.js');
  return new Settings(process.env).values.ARRIERO_DATA;
}

async function tender(
  load: string | undefined,
  { change, cancel, faulty, again, weight }: TenderFlags,
): Promise<void> {
  if ((load === undefined) === !again)
    throw mistake(
      'command-failed',
      "Give either a load's id, such as L-1001, or --again.",
      'Indica el id de una carga, como L-1001, o bien --again.',
    );
  if (weight !== undefined && !/^[1-9]\d{0,9}$/.test(weight))
    throw mistake(
      'command-failed',
      '--weight must be a whole number of pounds, such as 18000.',
      '--weight debe ser un número entero de libras, como 18000.',
    );
  const { PracticePartner } = await import('../practice/sandbox/practice-partner.js');
  const { PracticeShipper } = await import('../practice/sandbox/practice-shipper.js');
  const partner = new PracticePartner(await dataFolder());
  const shipper = new PracticeShipper(partner);
  const purpose = cancel ? 'cancellation' : change ? 'change' : 'original';
  const name =
    load === undefined
      ? shipper.tenderAgain()
      : shipper.tender(load, { purpose, faulty, weight: weight === undefined ? undefined : Number(weight) });
  console.log(
    say(`The partner left ${name} in ${partner.salida}.`, `El socio dejó ${name} en ${partner.salida}.`),
  );
}

async function received(): Promise<void> {
  const { PracticeApi } = await import('../practice/sandbox/practice-api.js');
  const { PracticePartner } = await import('../practice/sandbox/practice-partner.js');
  const { requireSandbox } = await import('../practice/sandbox/practice-shipper.js');
  const { showReceived } = await import('../practice/sandbox/show-sandbox.js');
  const folder = await dataFolder();
  const partner = new PracticePartner(folder);
  requireSandbox(partner);
  console.log(shown(showReceived(partner, new PracticeApi(folder))));
}

export function register(program: Command): void {
  const command = program
    .command('sandbox')
    .description(
      say(
        'run a practice API, ERP database and partner SFTP server, until SIGTERM or Ctrl-C',
        'levanta una API, una base de datos de ERP y un servidor SFTP de práctica, hasta SIGTERM o Ctrl-C',
      ),
    )
    .option(
      '--acknowledge',
      say(
        'have the partner collect each X12 file at once and answer with a 997',
        'hace que el socio recoja cada archivo X12 al instante y responda con un 997',
      ),
    )
    .action(sandbox);
  command
    .command('tender')
    .description(
      say('have the partner send a 204 load tender', 'hace que el socio envíe una oferta de carga 204'),
    )
    .argument('[load]', say("the load's id", 'el id de la carga'))
    .option(
      '--change',
      say('change the load: its delivery is a day later', 'cambia la carga: se entrega un día después'),
    )
    .addOption(new Option('--cancel', say('cancel the load', 'cancela la carga')).conflicts('change'))
    .option(
      '--weight <pounds>',
      say("the load's weight, in place of 18000", 'el peso de la carga, en lugar de 18000'),
    )
    .option('--faulty', say('give it a date that does not exist', 'le pone una fecha que no existe'))
    .addOption(
      new Option('--again', say('send the last file again', 'envía otra vez el último archivo')).conflicts([
        'change',
        'cancel',
        'weight',
        'faulty',
      ]),
    )
    .action(tender);
  command
    .command('received')
    .description(
      say('list what the partner and the API have received', 'lista lo que han recibido el socio y la API'),
    )
    .action(received);
}
