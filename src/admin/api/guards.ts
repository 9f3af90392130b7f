import { ServiceUnavailableException } from '@nestjs/common';
import type { Router } from '../../engine/router.js';
import { unknown } from '../../ledger/decisions/refusal.js';

export function requireReady({ ready }: Router): void {
  if (!ready) throw new ServiceUnavailableException('The router is starting or stopping.');
}

export function found<View>(view: View | undefined, subject: string): View {
  if (view === undefined) throw unknown(subject);
  return view;
}
