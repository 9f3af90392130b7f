export interface Notice {
  door: string;
  text: string;
}

export type OrderNotices = Record<'created' | 'shipped' | 'delivered' | 'resent' | 'contradicted', Notice> &
  Record<'guia' | 'otherGuia', string>;

/** What the shop, the warehouse and the carrier say about one order. */
export function noticesOf(orden: string, tienda = 'T-501'): OrderNotices {
  const [guia, otherGuia] = [`PAQX${orden}`, `OTRA${orden}`];
  const line = { renglon: 1, sku: 'CAFE-250', cantidad: 2 };
  const order = {
    orden,
    tienda,
    creada: '2026-02-03T09:00:00-06:00',
    cliente: { nombre: 'Cliente de Prueba', correo: 'cliente@example.com' },
    renglones: [{ ...line, descripcion: 'Café molido', precio: 129.5 }],
  };
  const shipment = {
    orden,
    embarque: `E-${orden}`,
    bodega: 'B-01',
    paqueteria: 'PAQX',
    guia,
    embarcada: '2026-02-03T15:00:00-06:00',
    renglones: [line],
  };
  const delivery = {
    orden,
    evento: 'entregado',
    paqueteria: 'PAQX',
    guia,
    entregada: '2026-02-04T10:15:00-06:00',
    recibio: 'Recepción',
  };
  const carrier = '/webhooks/paqueteria';
  return {
    guia,
    otherGuia,
    created: { door: '/ordenes', text: JSON.stringify(order, null, 2) },
    shipped: { door: '/embarques', text: JSON.stringify(shipment, null, 2) },
    delivered: { door: carrier, text: JSON.stringify(delivery, null, 2) },
    // The same content in other bytes: one line, and the fields reversed.
    resent: { door: carrier, text: JSON.stringify(Object.fromEntries(Object.entries(delivery).reverse())) },
    contradicted: { door: carrier, text: JSON.stringify({ ...delivery, guia: otherGuia }, null, 2) },
  };
}

/** The notice with these fields added or replaced. */
export function changed({ door, text }: Notice, fields: object): Notice {
  return { door, text: JSON.stringify({ ...(JSON.parse(text) as object), ...fields }) };
}
