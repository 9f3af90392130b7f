import { posix } from 'node:path';
import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { flag, text } from '../../engine/options.js';
import { fileReceiver } from './file-consumer.js';
import { isDynamic, type Site } from './file-names.js';
import { fileShape } from './file-options.js';
import type { FilePollers } from './file-pollers.js';
import { fileProducer } from './file-producer.js';
import { LocalStore } from './local-store.js';

function siteAt(directoryName: string): Site {
  if (isDynamic(directoryName)) throw new Error('The folder cannot hold ${…}. Put that part in "fileName".');
  return { store: new LocalStore(), folder: posix.normalize(directoryName) };
}

export const file = (pollers: FilePollers): ComponentDefinition =>
  defineComponent({
    name: 'file',
    description: 'Writes the body to a file, or starts a route with each file that appears in a folder.',
    path: ['directoryName'],
    options: z.strictObject({
      directoryName: text().describe('The folder; a relative one starts from the working directory.'),
      ...fileShape,
      startingDirectoryMustExist: flag()
        .default(false)
        .describe('With `autoCreate` off, whether a missing folder keeps the router from starting.'),
    }),

    producer: (options, context) => fileProducer(options, siteAt(options.directoryName), context),

    receiver: (options, context) => fileReceiver(options, siteAt(options.directoryName), context),

    consumer(options, route, context) {
      const site = siteAt(options.directoryName);
      return pollers.create(options, site, route, context, async () => {
        if (options.autoCreate) await site.store.makeFolder(site.folder);
        else if (options.startingDirectoryMustExist) await site.store.list(site.folder);
      });
    },
  });
