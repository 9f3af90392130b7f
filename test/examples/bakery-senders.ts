import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Webhook } from 'standardwebhooks';
import { stopAtEnd } from '../support/cleanup.js';

export const SECRETS = {
  META_APP_SECRET: 'meta-secret-for-tests',
  META_VERIFY_TOKEN: 'verify-token-for-tests',
  WEB_SECRET: 'web-secret-for-tests',
  PHONE_TOKEN: 'phone-token-for-tests',
  PROVIDER_TOKEN: 'provider-token-for-tests',
};

export interface Delivery {
  door: 'whatsapp' | 'instagram' | 'web' | 'telefono';
  payload: object;
  /** The key and text of each message in it. */
  orders: { pedido: string; texto: string }[];
}

/** Messages are 25 minutes apart, from 2026-02-02 07:00 in Mexico City. */
const secondsOf = (n: number) => 1770037200 + n * 1500;
export const textOf = (n: number) => `Me aparta ${n} conchas para mañana 🥐`;
const ordersOf = (prefix: string, numbers: number[]) =>
  numbers.map((n) => ({ pedido: prefix + n, texto: textOf(n) }));

export const whatsappMessage = (n: number, more = {}) => ({
  id: `wamid.${n}`,
  from: `52155501${n % 90}`,
  timestamp: String(secondsOf(n)),
  type: 'text',
  text: { body: textOf(n) },
  ...more,
});

/** Each entry is a list of changes. */
export const whatsappBatch = (...entries: object[][]) => ({
  object: 'whatsapp_business_account',
  entry: entries.map((values) => ({
    id: '1',
    changes: values.map((value) => ({ field: 'messages', value })),
  })),
});

export const whatsapp = (...numbers: number[]): Delivery => ({
  door: 'whatsapp',
  payload: whatsappBatch(...numbers.map((n) => [{ messages: [whatsappMessage(n)] }])),
  orders: ordersOf('whatsapp-wamid.', numbers),
});

export const instagramEvent = (n: number, more = {}) => ({
  sender: { id: `1784140${n % 90}` },
  timestamp: secondsOf(n) * 1000,
  message: { mid: `mid.${n}`, text: textOf(n), ...more },
});

export const instagram = (...numbers: number[]): Delivery => ({
  door: 'instagram',
  payload: { object: 'instagram', entry: [{ id: '2', messaging: numbers.map((n) => instagramEvent(n)) }] },
  orders: ordersOf('instagram-mid.', numbers),
});

export const web = (n: number): Delivery => ({
  door: 'web',
  payload: {
    id_evento: `evt_${n}`,
    correo: 'cliente@example.com',
    texto: textOf(n),
    fecha: new Date(secondsOf(n) * 1000),
  },
  orders: ordersOf('web-evt_', [n]),
});

export const phone = (n: number, texto = textOf(n)): Delivery => ({
  door: 'telefono',
  payload: { folio: String(n), telefono: '55 5550 0100', texto },
  orders: ordersOf('telefono-', [n]),
});

/** The request as its sender signed it, `age` seconds ago. */
export function requestOf(
  { door, payload }: Omit<Delivery, 'orders'>,
  { age = 0, forged = false } = {},
): RequestInit {
  const key = (secret: string) => (forged ? 'not-the-secret' : secret);
  if (door === 'telefono') {
    const body = new URLSearchParams(payload as Record<string, string>);
    return { method: 'POST', body, headers: { Authorization: `Bearer ${key(SECRETS.PHONE_TOKEN)}` } };
  }
  // Escaped as Meta does it, so these are not the bytes that the provider's list holds.
  const body = JSON.stringify(payload).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const signed = new Date(Date.now() - age * 1000);
  const id = 'id_evento' in payload ? String(payload.id_evento) : '';
  const signature: Record<string, string> =
    door === 'web'
      ? {
          'webhook-id': id,
          'webhook-timestamp': String(Math.floor(signed.getTime() / 1000)),
          'webhook-signature': new Webhook(btoa(key(SECRETS.WEB_SECRET))).sign(id, signed, body),
        }
      : {
          'X-Hub-Signature-256': `sha256=${createHmac('sha256', key(SECRETS.META_APP_SECRET)).update(body).digest('hex')}`,
        };
  return { method: 'POST', body, headers: { 'Content-Type': 'application/json', ...signature } };
}

/** The provider's list of all that it has tried to deliver, ten to a page. */
export async function startProvider() {
  const deliveries: Omit<Delivery, 'orders'>[] = [];
  const cursors: number[] = [];
  const server = createServer((request, reply) => {
    if (request.headers.authorization !== `Bearer ${SECRETS.PROVIDER_TOKEN}`)
      return void reply.writeHead(401).end();
    const after = Number(new URL(request.url!, 'http://provider').searchParams.get('after'));
    cursors.push(after);
    const events = deliveries
      .map(({ door, payload }, index) => ({ id: index + 1, type: door === 'web' ? 'web' : 'meta', payload }))
      .slice(after, after + 10);
    const next = after + 10 < deliveries.length ? `/events?after=${after + 10}` : null;
    reply.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify({ events, next }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  stopAtEnd(() => server.close().closeAllConnections());
  return { deliveries, cursors, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
