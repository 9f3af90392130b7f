#!/usr/bin/env node
import { setTimeout as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { loadProgram } from './cli/bundle.js';
import { takeLanguage } from './cli/language-flag.js';

const { language, rest: args } = takeLanguage(process.argv.slice(2));

/**
 * These commands print only a log, so a failed or blocked write must neither stop them nor delay their exit. For any
 * other command, the output is the result.
 */
const isServer = ['run', 'demo', 'sandbox'].includes(args[0] ?? '');
const LAST_LINES_MS = 2_000;

// A reader such as `head` may close the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE' && !isServer) throw error;
});

const { runProgram } = loadProgram(args);
// When many connections open at once, V8 may conclude that a request's objects live long, and allocate all later ones in
// its old generation. About half of the processes did, and then served a quarter fewer requests in twice the memory.
// The flag is set after the bundle has loaded, since V8 refuses a code cache that was made under other flags.
if (isServer) setFlagsFromString('--no-allocation-site-pretenuring');
const code = await runProgram([...process.argv.slice(0, 2), ...args], language);

// Whatever outlasted the drain must not keep the process alive, but output to a pipe has to get through first.
const flushed = Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))),
);
await (isServer ? Promise.race([flushed, pause(LAST_LINES_MS)]) : flushed);
process.exit(code);
