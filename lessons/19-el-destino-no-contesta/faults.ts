import type { ApiRequest } from '../../src/practice/sandbox/api-state.js';
import type { ApiFault } from '../../src/practice/sandbox/practice-api.js';
import type { LessonSystem } from '../runner/lesson-system.js';

type Fault = () => ApiFault | Promise<undefined>;
/** What a call would do at the API. */
type Effect = 'creado' | 'embarcado';

function isCallFor({ path, text }: ApiRequest, orden: string, effect: Effect): boolean {
  if (effect === 'creado') return path === '/pedidos' && text.includes(`"${orden}"`);
  return path === `/pedidos/${orden}/eventos` && text.includes(`"${effect}"`);
}

/** The API's bad day. Each order has a fault of its own, so that several can be played at once. */
class Faults {
  private readonly byOrder = new Map<string, { effect: Effect; callsLeft: number; fault: Fault }>();

  constructor({ sandbox }: LessonSystem) {
    sandbox.api.fault = (request) => {
      for (const [orden, planned] of this.byOrder)
        if (isCallFor(request, orden, planned.effect) && planned.callsLeft-- > 0) return planned.fault();
      return undefined;
    };
  }

  /** The first `calls` that would have that effect on the order meet the fault. */
  upset(orden: string, effect: Effect, calls: number, fault: Fault): void {
    this.byOrder.set(orden, { effect, callsLeft: calls, fault });
  }

  end(orden: string): void {
    this.byOrder.delete(orden);
  }
}

export const faultsOf = (system: LessonSystem): Faults => new Faults(system);
