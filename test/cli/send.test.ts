import { join } from 'node:path';
import { runCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { startRoutes } from '../support/routes.js';
import { startServer } from '../components/http/wire.js';

let url, env;
beforeAll(async () => {
  const doors = [
    '/signed?secret=hush',
    '/sms?verify=twilio&secret=other&publicUrl=https://pan.example',
    '/hmac?verify=hmac&secret=hush&signatureHeader=X-Firma&encoding=base64',
  ];
  ({ url } = await startRoutes(
    doors.map((uri) => `- from: { uri: 'inbound:${uri}', steps: [log: a] }\n`).join(''),
  ));
  env = { PORT: new URL(url).port, WEBHOOK_SECRET: 'hush', TWILIO: 'other' };
});

describe('arriero send', () => {
  it("signs for a path with WEBHOOK_SECRET, over a file's own bytes", async () => {
    const file = join(temporaryFolder({ 'a.json': '\ufeff{"a":\r\n"ñ"}' }), 'a.json');
    const sent = await runCli(['send', '/signed', `@${file}`], { env });
    expect(sent).toMatchObject({ code: 0, stdout: '{"a":\r\n"ñ"}\n', stderr: '200 OK\n' });
  });

  it('signs with any scheme, from an argument or standard input', async () => {
    const twilio = ['--scheme', 'twilio', '--secret-env', 'TWILIO', '--public-url', 'https://pan.example'];
    expect(await runCli(['send', `${url}/sms`, 'Body=hola', ...twilio], { env })).toMatchObject({ code: 0 });
    const hmac = ['--scheme', 'hmac', '--signature-header', 'X-Firma', '--encoding', 'base64'];
    expect(await runCli(['send', '/hmac', ...hmac], { env, input: 'x' })).toMatchObject({
      code: 0,
      stdout: 'x\n',
    });
  });

  it('signs nothing for a URL unless asked to', async () => {
    const server = await startServer();
    await runCli(['send', server.url, '{}', '-H', 'X-Mine: 1'], { env });
    expect(server.requests[0].headers).toMatchObject({ 'x-mine': '1', 'content-type': 'application/json' });
    expect(server.requests[0].headers).not.toHaveProperty('webhook-signature');
  });

  it('exits 1 on a refusal, and 2 on wrong usage', async () => {
    const stale = await runCli(['send', '/signed', '{}', '--timestamp', '1'], { env });
    expect(stale).toMatchObject({ code: 1, stdout: expect.stringContaining('in the past') });
    const wrong = await runCli(['send', '/signed', '{}', '--scheme', 'pigeon'], { env });
    expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('--scheme must be one of') });
  });
});
