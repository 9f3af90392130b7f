import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { faultsOf } from '../../support/routes.js';
import { route, SCHEMES, siteFor } from './sites.js';

describe.each(SCHEMES)('the %s producer', (scheme) => {
  it('makes folders, replaces through a temporary name, and writes the done file', async () => {
    const site = await siteFor(scheme);
    const write = await site.producer({ tempPrefix: '.part-', doneFileName: '${file:name}.ok' });
    await write('old', 'a/b/año.txt');
    const { headers } = await write('new', 'a/b/año.txt');
    expect(site.files()).toEqual({ 'a/b/año.txt': 'new', 'a/b/año.txt.ok': '' });
    expect(headers.get('CamelFileNameProduced')).toBe(join(site.folder, 'a/b/año.txt'));
  });

  it('leaves the earlier file whole when the temporary one cannot be written', async () => {
    const site = await siteFor(scheme, { a: 'old', 'a.tmp/in-the-way': '' });
    const write = await site.producer({ tempFileName: '${file:name}.tmp' });
    await expect(write('new', 'a')).rejects.toThrow('a.tmp');
    expect(site.files().a).toBe('old');
  });

  it('lets one of many simultaneous writers win with fileExist=Fail', async () => {
    const site = await siteFor(scheme);
    const write = await site.producer({ fileExist: 'Fail', tempPrefix: '.' });
    const results = await Promise.allSettled(['1', '2', '3', '4'].map((body) => write(body, 'a')));
    const refusals = results.flatMap((result) =>
      result.status === 'rejected' ? [result.reason.message] : [],
    );
    expect(refusals).toEqual(Array(3).fill(expect.stringMatching(/^File already exist/)));
    expect(site.files()).toEqual({ a: '1' });
  });

  it('keeps simultaneous appends and shared temporary names apart', async () => {
    const site = await siteFor(scheme);
    const append = await site.producer({ fileExist: 'Append', appendChars: '\\n' });
    const write = await site.producer({ tempFileName: 'tmp' });
    await Promise.all(['1', '2', '3'].flatMap((n) => [append(n, 'all'), write(n, n)]));
    expect(site.files()).toEqual({ all: '1\n2\n3\n', 1: '1', 2: '2', 3: '3' });
  });

  it('keeps every earlier file with fileExist=Move', async () => {
    const site = await siteFor(scheme);
    const write = await site.producer({ fileExist: 'Move', moveExisting: 'old' });
    for (const body of ['1', '2', '3']) await write(body, 'a.txt');
    const { 'a.txt': latest, 'old/a.txt': first, ...rest } = site.files();
    expect([first, Object.values(rest), latest]).toEqual(['1', ['2'], '3']);
  });

  it('refuses names that leave the folder or name no file', async () => {
    const site = await siteFor(scheme);
    const write = await site.producer();
    for (const name of ['../x', 'a/../../x', '..\\x', '/../x', '../box2/x', '..', 'a/', 'a\0b', 'a\nb'])
      await expect(write('x', name)).rejects.toMatchObject({ blame: 'invalid' });
    expect(readdirSync(site.outer, { recursive: true })).toEqual(['box']);
  });

  it('takes a header as text, and makes up a name when there is none', async () => {
    const site = await siteFor(scheme);
    const write = await site.producer();
    await write('x', '${body}.txt');
    const { id } = await write('y');
    expect(site.files()).toEqual({ '${body}.txt': 'x', [id]: 'y' });
  });

  it('makes no folder with autoCreate off', async () => {
    const write = await (await siteFor(scheme)).producer({ autoCreate: false });
    await expect(write('x', 'a/b')).rejects.toThrow('no such file or folder');
  });
});

it.each([
  ['windows-1252', '80f1'],
  ['ISO-8859-15', 'a4f1'],
  ['UTF-16', 'feff20ac00f1'],
  ['utf-16le', 'ac20f100'],
])('writes text in %s', async (charset, hex) => {
  const site = await siteFor('file');
  const write = await site.producer({ charset });
  await write('€ñ', 'a');
  expect(site.files('hex')).toEqual({ a: hex });
});

it('refuses a character that the charset lacks', async () => {
  const site = await siteFor('file');
  const write = await site.producer({ charset: 'latin1' });
  await expect(write('€', 'a')).rejects.toMatchObject({ blame: 'invalid' });
  expect(site.files()).toEqual({});
});

it.each([
  ['file:out?fileExist=Append&tempPrefix=.', 'Append writes in place'],
  ['file:out?fileExist=Move', '"moveExisting" go together'],
  ['file:out?charset=UTF-9', 'Did you mean "UTF-8"'],
  ['file:out?doneFileName=${body}', 'may hold only'],
  ['file:out/${header.a}', 'Put that part in "fileName"'],
])('does not load %s', async (uri, fault) => {
  expect(await faultsOf(route({ uri: 'direct:a' }, [{ to: uri }]))).toEqual([expect.stringContaining(fault)]);
});
