import { defineComponent, type ComponentDefinition } from '../engine/definitions.js';
import type { Settings } from '../engine/settings.js';
import { channelOptions, policyOf } from './channel-policy.js';
import type { Ledgers } from './ledgers.js';

export function channelComponent(ledgers: Ledgers, settings: Settings): ComponentDefinition {
  return defineComponent({
    name: 'channel',
    description:
      "Runs once for each attempt to deliver a stored moment to one destination, in the order's sequence.",
    path: ['name'],
    role: 'worker',
    options: channelOptions,
    async consumer(options, route, context) {
      return (await ledgers.of(context)).addChannel(policyOf(options, settings.values), route);
    },
  });
}
