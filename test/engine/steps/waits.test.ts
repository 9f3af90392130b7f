import { setImmediate as nextTurn } from 'node:timers/promises';
import { MemoryIdempotentRepository } from '../../../src/engine/beans/memory-repository.js';
import { Circuit } from '../../../src/engine/steps/support/circuit.js';
import { resilienceOptions } from '../../../src/engine/steps/support/resilience-options.js';
import { until } from '../../support/until.js';
import { gate, startSteps } from './harness.js';

describe('steps that wait', () => {
  it.each([
    'delay: { constant: 30d }',
    'loop: { constant: 2, steps: [throttle: { constant: 1, timePeriodMillis: 1h }] }',
    "loop: { constant: 'true', doWhile: true, steps: [setBody: { constant: a }] }",
  ])('give up when the signal aborts: %s', async (step) => {
    const { send } = await startSteps(`[${step}]`);
    await expect(send({}, AbortSignal.timeout(30))).rejects.toThrow(/timeout/);
  });

  it('lets waiting messages through a throttle in later periods, in order', async () => {
    const out = gate();
    out.open();
    const { send } = await startSteps('[throttle: { constant: 2, timePeriodMillis: 20 }, process: out]', {
      out: out.bean,
    });
    await send({ body: 0 });
    await Promise.all([1, 2, 3, 4].map((body) => send({ body })));
    expect(out.arrived.map(({ body }) => body)).toEqual([0, 1, 2, 3, 4]);
  });

  it('limits concurrent parts, and a part never waits for itself', async () => {
    const out = gate();
    const { send } = await startSteps(
      `[split: { simple: '\${body}', parallelProcessing: true, steps: [
        loop: { constant: 2, steps: [throttle: { constant: 2, mode: ConcurrentRequests }] }, process: out] }]`,
      { out: out.bean },
    );
    const sent = send({ body: [1, 2, 3, 4, 5] });
    await until(() => out.arrived.length >= 2);
    await nextTurn();
    expect(out.arrived).toHaveLength(2);
    out.open();
    await sent;
    expect(out.arrived).toHaveLength(5);
  });

  it('goes on with the replies that came before a multicast timeout', async () => {
    const { send } = await startSteps(`[multicast: { parallelProcessing: true, timeout: 30, steps: [
      delay: { constant: 1h }, setBody: { constant: quick }, delay: { constant: 1h }] }]`);
    expect((await send()).body).toBe('quick');
  });

  it('repeats only the recipient that failed', async () => {
    const calls: string[] = [];
    const beans = {
      good: { call: () => calls.push('good') },
      flaky: { call: () => (calls.push('flaky') < 3 ? Promise.reject(new Error('not yet')) : 'done') },
    };
    const handler =
      '- errorHandler: { defaultErrorHandler: { redeliveryPolicy: { maximumRedeliveries: 1, redeliveryDelay: 0 } } }';
    const { send } = await startSteps(
      `[recipientList: { constant: 'bean:good,bean:flaky' }]`,
      beans,
      handler,
    );
    await send();
    expect(calls).toEqual(['good', 'flaky', 'flaky']);
  });
});

describe('idempotentConsumer', () => {
  const once = "idempotentConsumer: { simple: '${body}', idempotentRepository: seen, steps: [process: out] }";

  it('runs one of fifty copies that arrive together', async () => {
    const out = gate();
    const { send } = await startSteps(`[${once}]`, { out: out.bean, seen: new MemoryIdempotentRepository() });
    const sent = Array.from({ length: 50 }, () => send({ body: 'key' }));
    await until(() => out.arrived.length > 0);
    out.open();
    await Promise.all(sent);
    expect(out.arrived).toHaveLength(1);
  });

  it("forgets every part's key when their transaction rolls back", async () => {
    const out = gate();
    out.open();
    const { send } = await startSteps(
      `[transacted: {}, split: { simple: '\${body}', steps: [${once}] }, validate: { header: ok }]`,
      { out: out.bean, seen: new MemoryIdempotentRepository() },
    );
    await expect(send({ body: 'a,b' })).rejects.toThrow('Validation failed');
    await send({ body: 'a,b', headers: { ok: true } });
    await send({ body: 'a,b', headers: { ok: true } });
    expect(out.arrived.map(({ body }) => body)).toEqual(['a', 'b', 'a', 'b']);
  });

  it('forgets the key seen longest ago', async () => {
    const seen = new MemoryIdempotentRepository(2);
    for (const key of ['a', 'b', 'a', 'c']) if (await seen.add(key)) await seen.confirm(key);
    expect([await seen.contains('a'), await seen.contains('b')]).toEqual([true, false]);
  });
});

describe('circuitBreaker', () => {
  it('falls back from a step that ignores its timeout, and runs no step after it', async () => {
    const out = gate();
    const { send } = await startSteps(
      `[circuitBreaker: { resilience4jConfiguration: { timeoutEnabled: true, timeoutDuration: 20 },
        steps: [process: out, process: out], onFallback: { steps: [setBody: { constant: late }] } }]`,
      { out: out.bean },
    );
    expect((await send()).body).toBe('late');
    out.open();
    await nextTurn();
    expect(out.arrived).toHaveLength(1);
  });

  it('refuses calls over its bulkhead', async () => {
    const out = gate();
    const { send } = await startSteps(
      `[circuitBreaker: { resilience4jConfiguration: { bulkheadEnabled: true, bulkheadMaxConcurrentCalls: 1 },
        steps: [process: out] }]`,
      { out: out.bean },
    );
    const first = send();
    await until(() => out.arrived.length > 0);
    await expect(send()).rejects.toThrow('already under way');
    out.open();
    await first;
  });

  function circuitWith(options: object) {
    const clock = { now: 0 };
    const rules = resilienceOptions.parse({ minimumNumberOfCalls: 2, slidingWindowSize: 2, ...options });
    return {
      clock,
      circuit: new Circuit(
        rules,
        () => undefined,
        () => clock.now,
      ),
    };
  }

  it('tries again after its wait, and lets the trial calls alone decide', () => {
    const { clock, circuit } = circuitWith({ permittedNumberOfCallsInHalfOpenState: 1 });
    const straggler = circuit.admit();
    circuit.admit()?.('passed');
    circuit.admit()?.('failed');
    clock.now = 59_999;
    expect(circuit.admit()).toBeUndefined();
    clock.now = 60_000;
    const trial = circuit.admit();
    straggler?.('passed');
    expect(circuit.admit()).toBeUndefined();
    trial?.('failed');
    expect(circuit.state).toBe('OPEN');
    clock.now = 120_000;
    circuit.admit()?.('passed');
    expect(circuit.state).toBe('CLOSED');
  });

  it('forgets failures that have left a window of time', () => {
    const { clock, circuit } = circuitWith({ slidingWindowType: 'TIME_BASED' });
    circuit.admit()?.('failed');
    clock.now = 2000;
    circuit.admit()?.('failed');
    expect(circuit.state).toBe('CLOSED');
    circuit.admit()?.('failed');
    expect(circuit.state).toBe('OPEN');
  });
});
