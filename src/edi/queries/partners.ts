import { z } from 'zod';
import { orderOfTexts } from '../../message/values.js';
import type { Database } from '../../storage/database.js';
import { column, scan, statement } from '../../storage/sql.js';
import { historyOf } from '../inbox/history.js';
import type { Partner } from '../partner.js';
import type { KnownPartner } from './reader.js';
import { waitingView, type Waiting } from './waiting.js';

export const partnerView = z
  .object({
    socio: z.string().describe("Its bean's name."),
    anteriores: z.array(z.string()).describe('The names that the bean has had before.'),
    cargado: z
      .boolean()
      .describe("False if only its rows are left: none of this replica's routes uses the bean."),
    emisor: z.string().nullable().describe('Our interchange id.'),
    receptor: z.string().nullable().describe("The partner's."),
    atencion: waitingView,
  })
  .meta({ id: 'Partner' });

export type PartnerView = z.output<typeof partnerView>;

/** Steps through the index from one name to the next, where DISTINCT would read every row. */
function namesIn(table: string): string {
  return `${table}_name (socio) AS (
    SELECT min(socio) FROM ${table}
    UNION ALL SELECT (SELECT min(socio) FROM ${table} WHERE socio > last.socio) FROM ${table}_name last
    WHERE last.socio IS NOT NULL)`;
}

const readNames = statement<object, { socio: string }>(
  "read partners' names",
  `
  WITH RECURSIVE ${namesIn('edi_recibo')}, ${namesIn('edi_envio')}
  SELECT socio FROM (TABLE edi_recibo_name UNION TABLE edi_envio_name) stored WHERE socio IS NOT NULL`,
);

/** The running beans, each with its earlier names, and then every other name that has files. No name is in two. */
export async function knownPartners(
  database: Database,
  running: readonly Partner[],
): Promise<KnownPartner[]> {
  const beans = column(running, 'name');
  const taken = new Set<string>();
  const known: KnownPartner[] = [];
  for (const partner of running) {
    const names = (await historyOf(database, partner, beans)).names.filter((name) => !taken.has(name));
    for (const name of names) taken.add(name);
    known.push({
      name: partner.name,
      names,
      neighbours: column(
        running.filter((other) => other !== partner && other.mailbox === partner.mailbox),
        'name',
      ),
      pair: partner.pair,
      isLoaded: true,
      sendsAcknowledgements: partner.ackWithin !== 'never',
      guideFor: (set) => partner.guideFor(set),
    });
  }
  const stored = column(await scan(database, readNames({})), 'socio');
  const gone = stored.filter((name) => !taken.has(name)).map(partnerWithoutBean);
  return [...known, ...gone].sort((a, b) => orderOfTexts(a.name, b.name));
}

function partnerWithoutBean(name: string): KnownPartner {
  const guideFor = (): Promise<undefined> => Promise.resolve(undefined);
  return {
    name,
    names: [name],
    neighbours: [],
    pair: undefined,
    isLoaded: false,
    sendsAcknowledgements: true,
    guideFor,
  };
}

/** The partner of a row in this partner's file. In a folder that several share, it may be another. */
export function ownerName({ name, names }: KnownPartner, stored: string): string {
  return names.includes(stored) ? name : stored;
}

export function partnerOf({ name, names, isLoaded, pair }: KnownPartner, atencion: Waiting): PartnerView {
  const [emisor = null, receptor = null] = pair ?? [];
  const anteriores = names.filter((other) => other !== name);
  return { socio: name, anteriores, cargado: isLoaded, emisor, receptor, atencion };
}

const TABLES = {
  received: 'edi_recibo',
  sent: 'edi_envio',
  interchange: 'edi_intercambio',
  set: 'edi_documento',
  answer: 'edi_respuesta',
};

export type RowKind = keyof typeof TABLES;

/** The name that a row is stored under, or undefined if there is no such row. */
export async function storedNameOf(
  database: Database,
  kind: RowKind,
  id: string,
): Promise<string | undefined> {
  const [row] = await database.query<{ socio: string }>(`SELECT socio FROM ${TABLES[kind]} WHERE id = $1`, [
    id,
  ]);
  return row?.socio;
}
