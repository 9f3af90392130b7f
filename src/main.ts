#!/usr/bin/env node
import { loadProgram } from './cli/bundle.js';

// A reader that left, such as `head`, is no reason to crash.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const { runProgram } = await loadProgram(process.argv);
const code = await runProgram(process.argv);

// Whatever outlasted the drain must not keep the process alive, but output to a pipe has to get through first.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))),
);
process.exit(code);
