import { percentile } from './report.js';
import { Connection, type Call } from './wire.js';

export const CONNECTIONS = 64;

export interface Load {
  sender: (id: number) => () => Call;
  seconds?: number;
  messages?: number;
  /** Gives a promise while the senders must hold back. */
  holdBack?: () => Promise<void> | undefined;
  /** Resolves when the work that follows the replies is done. The clock runs until then. */
  finished?: () => Promise<void>;
}

export interface Sample {
  /** Messages a second. */
  rate: number;
  /** Of the replies, in milliseconds. */
  p99?: number;
}

/** Each connection sends its next message as soon as it has the last one's reply. */
export async function drive(port: number, load: Load): Promise<Sample> {
  const { sender, seconds = Infinity, messages = Infinity, holdBack, finished } = load;
  const connections = await Promise.all(Array.from({ length: CONNECTIONS }, () => Connection.open(port)));
  const latencies: number[] = [];
  let sent = 0;
  const startedAt = performance.now();
  try {
    await Promise.all(
      connections.map(async (connection, id) => {
        const next = sender(id);
        while (performance.now() - startedAt < seconds * 1000 && sent++ < messages) {
          latencies.push(await connection.call(next()));
          await holdBack?.();
        }
      }),
    );
  } finally {
    for (const connection of connections) connection.close();
  }
  await finished?.();
  const elapsed = (performance.now() - startedAt) / 1000;
  return { rate: latencies.length / elapsed, p99: percentile(latencies, 0.99) };
}
