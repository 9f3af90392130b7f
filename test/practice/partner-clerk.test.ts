import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { X12Parser } from 'node-x12';
import SftpClient from 'ssh2-sftp-client';
import { enclose } from '../../src/formats/x12/envelope.js';
import { writeX12 } from '../../src/formats/x12/writer.js';
import { PracticePartner } from '../../src/practice/sandbox/practice-partner.js';
import { stopAtEnd } from '../support/cleanup.js';
import { temporaryFolder } from '../support/folders.js';

const agreement = { sender: { qualifier: 'ZZ', id: 'ARRIERO' }, receiver: { qualifier: 'ZZ', id: 'SOCIO' } };
const draft = { id: '850', functionalId: 'PO', segments: [['BEG', '00', 'SA', '4001']] };
const order = (control: number) => writeX12(enclose(draft, agreement, control, new Date()));

/** Starts the partner, uploads the file, stops the partner, and gives all that is in salida/. */
async function deliver(partner: PracticePartner, name: string, text: string) {
  const stop = stopAtEnd(() => partner.stop());
  const { SFTP_URL, SFTP_PASSWORD: password } = await partner.start();
  const { hostname: host, port, username } = new URL(SFTP_URL);
  const client = new SftpClient('test', { error() {}, end() {}, close() {} });
  await client.connect({ host, port: Number(port), username, password });
  await client.put(Buffer.from(text), `/entrada/.${name}`);
  await client.rename(`/entrada/.${name}`, `/entrada/${name}`);
  await client.end();
  await stop();
  return readdirSync(partner.salida).map((file) => readFileSync(join(partner.salida, file), 'utf8'));
}

const acknowledging = (folder = temporaryFolder()) => new PracticePartner(folder, { acknowledge: true });

it('collects a file and accepts it with a 997 addressed to its sender', async () => {
  const partner = acknowledging();
  const [answer] = await deliver(partner, 'a.edi', order(42));
  expect(readdirSync(partner.entrada)).toEqual([]);
  expect(readFileSync(join(partner.root, 'recogidos', 'a.edi'), 'utf8')).toBe(partner.effects()[0]!.content);
  expect(answer).toMatch(/GS\*FA\*SOCIO\*ARRIERO\*.*AK1\*PO\*42~AK2\*850\*0042~AK5\*A~AK9\*A\*1\*1\*1~/);
  expect(() => new X12Parser(true).parse(answer!)).not.toThrow();
});

it('goes on numbering its 997s after a restart', async () => {
  const folder = temporaryFolder();
  await deliver(acknowledging(folder), 'a.edi', order(7));
  const answers = await deliver(acknowledging(folder), 'b.edi', order(8));
  expect(answers.map((answer) => answer.split('*')[13])).toEqual(['000000001', '000000002']);
});

it.each([
  ['that is cut short', acknowledging, order(1).slice(0, -20)],
  ['unless asked to acknowledge', () => new PracticePartner(temporaryFolder()), order(1)],
])('leaves alone a file %s', async (_, create, text) => {
  const partner = create();
  expect(await deliver(partner, 'a.edi', text)).toEqual([]);
  expect(readdirSync(partner.entrada)).toEqual(['a.edi']);
});
