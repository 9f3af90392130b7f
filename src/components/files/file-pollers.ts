import { Injectable } from '@nestjs/common';
import type { BuildContext, Receiver } from '../../engine/definitions.js';
import type { Route } from '../../engine/runtime/route.js';
import type { Service } from '../../engine/runtime/service.js';
import { Settings } from '../../environment/settings.js';
import { coded } from '../../message/coded.js';
import { words } from '../../message/words.js';
import { Database } from '../../storage/database.js';
import { Pollers } from '../triggers/pollers.js';
import { consumerOf, fileReceiver } from './consumer-factory.js';
import { REMEMBERED_FILES, type FileMemory } from './file-consumer.js';
import type { FileLocation } from './file-names.js';
import type { FileOptions } from './file-options.js';
import { identityOfFolder } from './folder-identity.js';

const HAS = `SELECT FROM archivo_tomado WHERE sondeo = $1 AND clave = sha256($2)`;
const ADD = `INSERT INTO archivo_tomado (sondeo, clave) VALUES ($1, sha256($2)) ON CONFLICT DO NOTHING`;
const FORGET_OLDEST = `
  DELETE FROM archivo_tomado WHERE sondeo = $1 AND tomado <= (
    SELECT tomado FROM archivo_tomado WHERE sondeo = $1 ORDER BY tomado DESC OFFSET $2 LIMIT 1)`;
const FILES_BETWEEN_TRIMS = 1000;

/** The finished files of one durable consumer, which all replicas share. */
class TakenFiles implements FileMemory {
  private added = 0;

  constructor(
    private readonly database: Database,
    readonly name: string,
  ) {}

  async has(key: string): Promise<boolean> {
    return (await this.database.query(HAS, [this.name, Buffer.from(key)])).length > 0;
  }

  async add(key: string): Promise<void> {
    await this.database.query(ADD, [this.name, Buffer.from(key)]);
    if (this.added++ % FILES_BETWEEN_TRIMS === 0)
      await this.database.query(FORGET_OLDEST, [this.name, REMEMBERED_FILES]);
  }
}

/** Makes the consumers of local and remote folders. Those that read one folder for one route take turns. */
@Injectable()
export class FilePollers {
  constructor(
    private readonly pollers: Pollers,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  receiver(options: FileOptions, location: FileLocation, context: BuildContext): Promise<Receiver> {
    if (options.durable) {
      context.afterLoad(() =>
        coded(
          'no-effect',
          '"durable" has an effect only in "from". To remember files here, give an "idempotentRepository".',
          '"durable" solo tiene efecto en "from". Para recordar archivos aquí, indica un "idempotentRepository".',
        ),
      );
    }
    return fileReceiver(options, location, this.settings.values.LEASE_MS, context);
  }

  async create(
    options: FileOptions,
    location: FileLocation,
    route: Route,
    context: BuildContext,
    prepare?: () => Promise<void>,
  ): Promise<Service> {
    const { host, folder } = location;
    const consumer = await consumerOf(options, location, this.settings.values.LEASE_MS, context);
    let memory: TakenFiles | undefined;
    // The folder may have been made, or replaced, since the last poll.
    const leaseName = async (): Promise<string> => {
      // The name is stored, and starts with `sftp:` for an FTP server too.
      const current = host
        ? `sftp:${route.id}:${host}:${folder}`
        : `file:${route.id}:${await identityOfFolder(folder)}`;
      if (memory?.name !== current) {
        memory = new TakenFiles(this.database, current);
        consumer.rememberIn(memory);
      }
      return current;
    };
    const subject = host ? `${folder} on ${host}` : folder;
    const remembers = consumer.remembersFiles
      ? words('its record of finished files', 'su registro de archivos terminados')
      : undefined;
    return this.pollers.create(
      {
        ...options,
        subject,
        route,
        remembers,
        leaseName,
        prepare,
        poll: ({ signal }) => consumer.poll(signal),
      },
      context,
    );
  }
}
