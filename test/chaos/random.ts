import { createHash } from 'node:crypto';

/** Numbers in [0, 1). */
export type Random = () => number;

/** Each purpose has its own series, so that drawing more for one changes no other. */
export function seeded(seed: number, purpose: string): Random {
  let block = Buffer.from(`${seed} ${purpose}`);
  let offset = Infinity;
  return () => {
    if (offset >= block.length) [block, offset] = [createHash('sha512').update(block).digest(), 0];
    offset += 4;
    return block.readUInt32BE(offset - 4) / 2 ** 32;
  };
}

export function shuffled<T>(items: readonly T[], random: Random) {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
