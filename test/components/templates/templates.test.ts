// What Camel also does is in test/conformance. These are Arriero's own promises.
import { faultsOf, startRoutes } from '../../support/routes.js';

const calling = (uri: string, files = {}) => ({
  'a.camel.yaml': JSON.stringify([{ from: { uri: 'direct:a', steps: [{ to: uri }] } }]),
  ...files,
});

it('fills partials from beside the template, and never reads data as a template', async () => {
  const files = { 'mail/a.mustache': '\uFEFF{{#body}}{{>row}}{{/body}}', 'mail/row.mustache': '[{{{.}}}]' };
  const { send } = await startRoutes(calling('mustache:mail/a.mustache', files));
  const message = { body: ['{{headers.key}}', 2], headers: { key: 'k', MustacheTemplate: 'other' } };
  expect((await send('direct:a', message)).body).toBe('[{{headers.key}}][2]');
});

it("gives a binary file's bytes untouched", async () => {
  const bytes = Buffer.from([0xff, 0, 0xfe]);
  const { send } = await startRoutes(
    calling('language:constant:resource:file:a.bin?binary=true', { 'a.bin': bytes }),
  );
  expect((await send('direct:a')).body).toEqual(bytes);
});

it.each([
  ['mustache:t?allowTemplateFromHeader=true', 'x', 'a message never supplies code'],
  ['language:simple', '', 'A message never supplies one'],
  ['mustache:t', '{{#body}}', 'Unclosed section "body"'],
  ['mustache:t', '{{>t}}', 'Partials nest deeper'],
])('refuses %s with %j at load', async (uri, template, reason) => {
  expect(await faultsOf(calling(uri, { t: template }))).toEqual([expect.stringContaining(reason)]);
});
