let sent = 0;

/** An interchange from the partner around the given segments. */
function interchange(inside: (n: number) => string[], groups: number, from: string) {
  const n = ++sent;
  const control = String(n).padStart(9, '0');
  const ids = `ZZ*${from.padEnd(15)}*ZZ*${'ARRIERO'.padEnd(15)}`;
  const isa = `ISA*00*${' '.repeat(10)}*00*${' '.repeat(10)}*${ids}*260203*1200*U*00401*${control}*0*T*>`;
  return [isa, ...inside(n), `IEA*${groups}*${control}`, ''].join('~');
}

/** One group of sets, each given as its segments between ST and SE, joined by `~`. */
export function group(sets: string[], { from = 'SOCIO', id = '997' } = {}) {
  const body = sets.map((set, i) => `ST*${id}*000${i}~${set}~SE*${set.split('~').length + 2}*000${i}`);
  const gs = (n: number) => `GS*FA*${from}*ARRIERO*20260203*1200*${n}*X*004010`;
  return interchange((n) => [gs(n), ...body, `GE*${sets.length}*${n}`], 1, from);
}

export const ta1 = (control: number, code: string, note: string) =>
  interchange(() => [`TA1*${String(control).padStart(9, '0')}*260203*1200*${code}*${note}`], 0, 'SOCIO');

export const accepts = (control: number | string) => `AK1*PO*${control}~AK9*A*1*1*1`;

export const rejects = (control: number) =>
  `AK1*PO*${control}~AK2*850*${control}~AK3*BEG*2**8~AK4*5*373*8*20261301~AK5*R*5~AK9*R*1*1*0`;
