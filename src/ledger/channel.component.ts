import { defineComponent, type ComponentDefinition } from '../engine/definitions.js';
import type { Settings } from '../environment/settings.js';
import { channelOptions, policyOf } from './channel-policy.js';
import type { Ledgers } from './ledgers.js';

export function channelComponent(ledgers: Ledgers, settings: Settings): ComponentDefinition {
  return defineComponent({
    name: 'channel',
    reach: 'ledger',
    startedBy: 'dispatcher',
    description:
      "Delivers the ledger's stored moments (the events of an order) to one destination, in sequence for each order. Its route runs once for each attempt at a delivery, or at a batch of them.",
    path: ['name'],
    role: 'worker',
    runsAlways: true,
    answersForOutcome: { variables: ['desenlace'] },
    options: channelOptions,
    async consumer(options, route, context) {
      return (await ledgers.of(context, options.ledger)).addChannel(
        policyOf(options, settings.values),
        route,
      );
    },
  });
}
