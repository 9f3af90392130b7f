import { startRoutes } from '../../support/routes.js';

const FILE =
  'ISA|00|          |00|          |ZZ|SOCIO          |ZZ|ARRIERO        |260204|1615|^|00501|000000007|1|P|:\n' +
  'TA1|000000042|260204|1600|A|000\nGS|FA|SOCIO|ARRIERO|20260204|1615|7|X|005010\n' +
  'ST|997|0001|005010X230\nAK1|PO|42\nAK4|3:1||7\nSE|4|0001\nGE|1|7\nIEA|1|000000007\n';

let routes: Awaited<ReturnType<typeof startRoutes>>;
beforeAll(async () => {
  routes = await startRoutes(`
- from: { uri: "direct:again", steps: [{ to: "dataformat:x12:unmarshal" }, { to: "dataformat:x12:marshal" }] }
`);
});
const reply = async (uri: string, body: unknown) => (await routes.send(uri, { body })).body;

test('marshal writes back what unmarshal read', async () => {
  expect(await reply('direct:again', Buffer.from(FILE + FILE))).toBe(FILE + FILE);
});

test('marshal takes JSON text, and bare segments with every digit', async () => {
  const body = '[["N1","CN","Muñoz*Hijos~"],["PRF",9007199254740993]]';
  expect(await reply('dataformat:x12:marshal', body)).toBe('N1*CN*MUNOZ HIJOS~PRF*9007199254740993~');
});

test('marshal says where a body differs from an interchange', async () => {
  await expect(reply('dataformat:x12:marshal', { sender: 'ZZ:A' })).rejects.toThrow('At [0.sender]');
});
