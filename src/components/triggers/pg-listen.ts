import { z } from 'zod';
import type { Lease } from '../../durable/lease.js';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { ConsumerLoop } from '../../engine/runtime/consumer-loop.js';
import { duration, flag, integer, oneOf, text } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { mistake } from '../../message/coded.js';
import type { Database } from '../../storage/database.js';
import { PostgresDataSource } from '../sql/postgres/postgres-data-source.js';
import { useDataSource } from '../sql/queries.js';
import { NotificationConsumer } from './notification-consumer.js';
import { inMemoryLease } from './poller.js';

const options = z.strictObject({
  channel: text()
    .refine(
      (name) => name !== '' && Buffer.byteLength(name) < 64,
      phrase('must have 1 to 63 bytes', 'debe tener de 1 a 63 bytes'),
    )
    .describe('The name of the NOTIFY channel. It is case-sensitive, as in `pg_notify`.'),
  dataSource: text()
    .default('#estado')
    .describe(
      "The data source bean of the PostgreSQL database to listen to. `#estado` is the router's own database.",
    ),
  replicas: oneOf('one', 'all')
    .default('one')
    .describe(
      'With `one`, a single replica listens at a time. With `all`, every replica gets every notification.',
    ),
  catchUp: flag()
    .default(false)
    .describe(
      'Whether the route also runs whenever notifications may have been missed, with no body and the variable `catchUp` true.',
    ),
  reconnectDelay: duration(1)
    .default(1000)
    .describe(
      'How long to wait, in milliseconds, before reconnecting, or before a standby replica tries again to take over.',
    ),
  maxPending: integer(1)
    .default(10_000)
    .describe('How many notifications may wait for the route. More are dropped.'),
});

export function pgListen(database: Database, lease: Lease): ComponentDefinition {
  return defineComponent({
    name: 'pg-listen',
    description:
      'Starts its route with the payload of each PostgreSQL NOTIFY. Those sent while it is not connected are lost.',
    path: ['channel'],
    options,

    async consumer(given, route, context) {
      const source = await useDataSource(given.dataSource, context);
      if (!(source instanceof PostgresDataSource))
        throw mistake(
          'wrong-bean-type',
          `"pg-listen" needs PostgreSQL, and ${given.dataSource} is another database.`,
          `"pg-listen" necesita PostgreSQL, y ${given.dataSource} es otra base de datos.`,
        );
      let takeLease = inMemoryLease();
      if (given.replicas === 'one') {
        await context.use(database);
        takeLease = () => lease.take(`pg-listen:${route.id}:${given.channel}`);
      }
      const consumer = new NotificationConsumer(given, source.notifications, takeLease, context.log);
      return new ConsumerLoop(consumer, route, context.log);
    },
  });
}
