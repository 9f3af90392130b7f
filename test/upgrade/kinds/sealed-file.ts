import { readFileSync } from 'node:fs';
import { until } from '../../support/until.js';
import type { Kind } from '../kind.js';
import { operationsOf, partnerBean } from '../scene.js';
import { route } from '../site.js';

const PGP = {
  pgpPartnerKey: 'bank.asc',
  pgpSign: false,
  pgpArmor: true,
  pgpRequireEncrypted: false,
  pgpRequireSigned: false,
};
const SEALED =
  "SELECT archivo AS name, convert_from(sellado, 'UTF8') AS content FROM edi_envio WHERE socio = 'bank'";

export const sealedFile: Kind = {
  behaviour: 'an encrypted file that was uploaded and not renamed arrives once, as it was sealed',
  since: '0.2.0',
  routes: [
    { beans: [partnerBean('bank', { receiver: 'ZZ:BANK', fileName: 'bank-{control}.pgp', ...PGP })] },
    route(
      'sealed',
      'channel:sealed?ledger=orders',
      { setBody: { constant: '[["ST","864"],["MSG","HOLA"]]' } },
      { to: 'edi:bank' },
    ),
  ],
  // This is a public key, whose secret half nobody kept.
  files: { 'bank.asc': readFileSync('test/upgrade/kinds/bank.asc', 'utf8') },

  async leave({ partner, store }) {
    let renames = 0;
    partner.fault = ({ action }) => (action === 'rename' && ++renames ? 'hang' : undefined);
    await store({ id: 'p1', channels: 'sealed' });
    await until(() => renames > 0);
    partner.fault = undefined;
  },
  left: { [operationsOf('sealed')]: ['p1 enviando'] },

  async finish({ partner, sql, reaches }) {
    await reaches(operationsOf('sealed'), 'p1 aceptada');
    const arrived = partner.effects().filter(({ name }) => name.startsWith('bank-'));
    expect(arrived).toMatchObject([{ content: expect.stringContaining('BEGIN PGP MESSAGE') }]);
    expect(arrived).toMatchObject(await sql(SEALED));
  },
  records: [SEALED],
};
