import { removeTemporaryFolders } from './folders.js';
import { stopAll } from './cleanup.js';

// Declared before any test file's own hooks, so that a failed test still leaves nothing running.
afterAll(async () => {
  await stopAll();
  removeTemporaryFolders();
});
