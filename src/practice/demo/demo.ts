import { tokenFileIn, DEFAULT_ADMIN_PORT } from '../../admin/admin-defaults.js';
import { httpOrigin } from '../../environment/http-origin.js';
import type { Environment } from '../../environment/settings.js';
import { Settings } from '../../environment/settings.js';
import { words, type Language } from '../../message/words.js';
import { freePort } from '../../storage/embedded/free-port.js';
import { listeningUrlIn } from '../listening-url.js';
import { projectPath } from '../project-path.js';
import { Sandbox } from '../sandbox/sandbox.js';
import { showSandbox } from '../sandbox/show-sandbox.js';
import { Sender } from '../sender.js';
import { Story } from './story.js';

interface RunningRouter {
  close(): Promise<void>;
}

type StartRouter = (options: {
  paths: string[];
  environment: Environment;
  logOutput: (line: string) => void;
}) => Promise<RunningRouter>;

const USUAL_PORTS = { PORT: 8080, ADMIN_PORT: DEFAULT_ADMIN_PORT };
const WARNING_OR_ERROR = /^\S+ (WARN|ERROR) |"level":"(warn|error)"/;

/** The sandbox and the order router in one process, with a story to play through them. */
export class Demo {
  private readonly sandbox: Sandbox;
  private router?: RunningRouter;
  /** Held back while the story is told, and printed as it comes after that. */
  private heldLog: string[] | undefined = [];
  private url = '';
  private addresses = '';

  constructor(
    private readonly environment: Environment,
    private readonly language: Language,
    private readonly startRouter: StartRouter,
  ) {
    this.sandbox = new Sandbox(new Settings(environment).values.ARRIERO_DATA);
  }

  async start(): Promise<void> {
    console.log(
      this.say(
        'Starting PostgreSQL, three practice destinations and the order router…',
        'Iniciando PostgreSQL, tres destinos de práctica y el enrutador de órdenes…',
      ),
    );
    const destinations = await this.sandbox.start();
    const ports = await this.ports();
    this.router = await this.startRouter({
      paths: [projectPath('routes')],
      // The sandbox's settings come last: whatever else is configured, a demo delivers to nothing real.
      environment: {
        ...this.environment,
        ...ports,
        ...destinations,
        SFTP_KEY_FILE: undefined,
        LOG_LEVEL: 'info',
      },
      logOutput: (line) => (this.heldLog ? this.heldLog.push(line) : process.stdout.write(line)),
    });
    this.url = listeningUrlIn(this.heldLog ?? []) ?? '';
    const { ADMIN_HOST, ADMIN_TOKEN, ARRIERO_DATA } = new Settings(this.environment).values;
    const tokenFile = tokenFileIn(ARRIERO_DATA);
    const token = ADMIN_TOKEN
      ? this.say('its token is ADMIN_TOKEN', 'su token es ADMIN_TOKEN')
      : this.say(`its token is in ${tokenFile}`, `su token está en ${tokenFile}`);
    const consoleUrl = httpOrigin(ADMIN_HOST, Number(ports.ADMIN_PORT));
    this.addresses = [
      this.say(`  Router    ${this.url}`, `  Enrutador ${this.url}`),
      this.say(`  Console   ${consoleUrl} (${token})`, `  Consola   ${consoleUrl} (${token})`),
      showSandbox(this.sandbox, destinations)[this.language],
    ].join('\n');
  }

  /** Whether the story went as it should. */
  async play(signal: AbortSignal): Promise<boolean> {
    const { WEBHOOK_SECRET, PARTNER_STORES } = this.environment;
    const store = PARTNER_STORES?.split(',')[0]?.trim() || undefined;
    const story = new Story(this.sandbox, new Sender(this.url, WEBHOOK_SECRET), this.language, signal);
    const wentWell = await story.tell(store);

    const alarms = this.heldLog?.splice(0).filter((line) => WARNING_OR_ERROR.test(line)) ?? [];
    const heading = this.say(
      "Warnings in the router's log",
      'Advertencias en la bitácora del enrutador, que se escribe en inglés',
    );
    if (alarms.length > 0) console.log(`\n${heading}\n  ${alarms.join('  ').trimEnd()}`);
    console.log(
      wentWell
        ? this.say(
            '\nFive notices, three facts: each reached every destination once, and the contradiction is kept for a person.',
            '\nCinco avisos, tres hechos: cada uno llegó una sola vez a cada destino, y la contradicción queda guardada para que la revise una persona.',
          )
        : this.say(
            '\nThe story went wrong at the lines marked ✗.',
            '\nLa historia salió mal en las líneas marcadas con ✗.',
          ),
    );
    return wentWell;
  }

  showNextSteps(): void {
    const order =
      '{"orden":"A-1","tienda":"T-501","creada":"2026-02-03T09:00:00-06:00","renglones":[{"renglon":1,"sku":"CAFE-250","cantidad":2,"precio":129.5}]}';
    const staysUp = this.say('Everything stays up until Ctrl-C.', 'Todo sigue en marcha hasta Ctrl-C.');
    console.log(`\n${staysUp}\n${this.addresses}\n`);
    console.log(
      this.say(
        'Send an order twice, then once more with another cantidad, and look at the ledger:',
        'Envía una orden dos veces, luego una vez más con otra cantidad, y revisa el libro:',
      ),
    );
    console.log(`  curl ${this.url}/ordenes -H 'Content-Type: application/json' -d '${order}'`);
    console.log('  npx arriero sql "SELECT orden, momento, canal, estado FROM operacion ORDER BY id"\n');
    this.heldLog = undefined;
  }

  async stop(): Promise<void> {
    try {
      await this.router?.close();
    } finally {
      await this.sandbox.stop();
    }
  }

  private say(english: string, spanish: string): string {
    return words(english, spanish)[this.language];
  }

  /**
   * Uses the ports that the environment sets. For the others it takes the usual port, or any free one if that is in
   * use.
   */
  private async ports(): Promise<Record<string, string>> {
    const ports: Record<string, string> = {};
    for (const [name, usual] of Object.entries(USUAL_PORTS)) {
      ports[name] = this.environment[name] || String(await freePort(usual));
    }
    return ports;
  }
}
