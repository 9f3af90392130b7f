import { defineWorkflow } from 'arriero';

// Dumps hold executions of these functions, so they may change only as deployed ones may.
const sleeper = defineWorkflow({
  name: 'sleeper',
  async run(_input, step) {
    const version = step.version('marker');
    const drawn = step.random();
    await step.send('Charge', 'direct:sleeper', { step: 'charge', drawn });
    await step.sleep('Pause', '14d');
    await step.send('Ship', 'direct:sleeper', { step: 'ship', drawn });
    return version;
  },
});

const listener = defineWorkflow({
  name: 'listener',
  async run(_input, step) {
    const name = await step.do('Read', () => step.execution.name);
    const answer = await step.waitFor('answer');
    await step.send('Tell', 'direct:listener', { name, answer });
  },
});

const caller = defineWorkflow({
  name: 'caller',
  run: (input, step) => step.send('Call', 'direct:caller', input),
});

const refused = defineWorkflow({
  name: 'refused-code',
  async run(_input, step) {
    await step.send('Charge', 'direct:refused', { step: 'code charge' });
    await step.send('Ship', 'direct:refused', { step: 'code ship' });
  },
});

export default { workflows: [sleeper, listener, caller, refused] };
