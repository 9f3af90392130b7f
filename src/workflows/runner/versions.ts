import { createHash } from 'node:crypto';
import { parseJson, stringifyJson } from '../../engine/json.js';
import type { Database } from '../../storage/database.js';
import type { Definition } from '../machine/definition.js';

export interface Version {
  /** Follows what the definition says, and not its comments or layout. */
  version: string;
  definition: Definition;
}

export function versionOf(definition: Definition): Version {
  return { version: createHash('sha256').update(stringifyJson(definition)).digest('hex'), definition };
}

/** Every definition that an execution may be on. They never change, so each is read once. */
export class Versions {
  private readonly known = new Map<string, Definition>();

  constructor(private readonly database: Database) {}

  async keep({ version, definition }: Version): Promise<void> {
    const text = 'INSERT INTO definicion (version, cuerpo) VALUES ($1, $2) ON CONFLICT DO NOTHING';
    await this.database.query(text, [version, stringifyJson(definition)]);
    this.known.set(version, definition);
  }

  async get(version: string): Promise<Definition> {
    const known = this.known.get(version);
    if (known) return known;
    const text = 'SELECT cuerpo::text FROM definicion WHERE version = $1';
    const [row] = await this.database.query<{ cuerpo: string }>(text, [version]);
    if (!row) throw new Error(`The table definicion has no version ${version}. Load that file once more.`);
    const definition = parseJson(row.cuerpo) as Definition;
    this.known.set(version, definition);
    return definition;
  }
}
