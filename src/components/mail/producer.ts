import { createHash, randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { domainToASCII } from 'node:url';
import type { BuildContext } from '../../engine/definitions.js';
import { secretOption } from '../../environment/secret-file.js';
import { mistake } from '../../message/coded.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import { isLoopback } from '../http/guards/addresses.js';
import { deliveryIdOf } from '../messaging/delivery-id.js';
import { sslContextOf } from '../messaging/tls.js';
import { compileContent, type Content } from './content.js';
import { compileHeading, recipientsOf, type Heading } from './heading.js';
import { nodemailer, type Nodemailer } from './library.js';
import type { MailOptions } from './options.js';
import { submit, type MailServer } from './submission.js';

/** For each attempt at a delivery, how many mails it has sent from each step to each set of recipients. */
const sentCounts = new WeakMap<Exchange, Map<string, number>>();

function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

async function serverOf(scheme: string, options: MailOptions, context: BuildContext): Promise<MailServer> {
  const { host, username, 'mail.smtp.starttls.enable': startsTls } = options;
  const secure = scheme === 'smtps' || options['mail.smtp.ssl.enable'];
  const password = secretOption(options, 'password', (file) => context.resourcePath(file));
  if (options['mail.smtp.auth'] && (username === undefined) !== (password === undefined))
    throw mistake(
      'missing-option',
      'To log in, mail needs both "username" and "password".',
      'Para iniciar sesión, el correo necesita "username" y "password".',
    );
  const login = options['mail.smtp.auth'] && username && password ? { user: username, password } : undefined;
  const ssl = await sslContextOf(options, context);
  // Whoever is between us and the server could otherwise hide its offer of STARTTLS, and read the password.
  const needsTls = ssl !== undefined || (login !== undefined && !isLoopback(host));
  const requireTLS = options['mail.smtp.starttls.required'] || (startsTls ?? needsTls);
  return {
    connection: {
      host,
      port: options.port ?? (secure ? 465 : 25),
      secure,
      requireTLS,
      ignoreTLS: startsTls === false && !requireTLS,
      name: options['mail.smtp.localhost'],
      connectionTimeout: options['mail.smtp.connectiontimeout'] ?? options.connectionTimeout,
      socketTimeout: options['mail.smtp.timeout'],
    },
    trust: await ssl?.watch(),
    login,
    sendsPartial: options['mail.smtp.sendpartial'],
  };
}

/**
 * A mailbox may hide a mail whose id it has seen. So each attempt at a delivery must give its mail the same id, and no
 * two mails of one delivery may share one. A send that failed is not counted, so that a redelivery repeats its id.
 */
function identify(exchange: Exchange, heading: Heading): { messageId: string; countAsSent: () => void } {
  const { root, fromRouteId, routeId, step } = exchange;
  const domain = domainToASCII(heading.from.address.split('@')[1] ?? '');
  const delivery = deliveryIdOf(exchange);
  if (delivery === undefined)
    return { messageId: `<${randomUUID()}@${domain}>`, countAsSent: () => undefined };
  // The step's line is left out, so that an edit above it does not change the id.
  const mail = JSON.stringify([
    delivery,
    fromRouteId,
    routeId,
    step.replace(/ at .*/s, ''),
    recipientsOf(heading),
  ]);
  const counts = sentCounts.get(root) ?? new Map<string, number>();
  const count = counts.get(mail) ?? 0;
  return {
    messageId: `<${sha256(`${mail}${count}`).slice(0, 40)}@${domain}>`,
    countAsSent: () => sentCounts.set(root, counts.set(mail, count + 1)),
  };
}

function compose(
  { MailComposer }: Nodemailer,
  { bcc, bouncesTo, ...heading }: Heading,
  { text, contentType, alternative, attachments }: Content,
  { messageId, isInline }: { messageId: string; isInline: boolean },
): Readable {
  const isHtml = contentType === 'text/html' && text !== '';
  return new MailComposer({
    ...heading,
    messageId,
    text: alternative,
    html: isHtml ? text : undefined,
    alternatives: isHtml ? [] : [{ contentType: `${contentType}; charset=utf-8`, content: text }],
    attachments: attachments.map((file) => ({
      ...file,
      contentDisposition: isInline ? 'inline' : undefined,
    })),
    disableFileAccess: true,
    disableUrlAccess: true,
  })
    .compile()
    .createReadStream();
}

function noteMail(exchange: Exchange, to: string, heading: Heading, { text, attachments }: Content): void {
  const { from, subject } = heading;
  const recipients = recipientsOf(heading).join(', ');
  const files = attachments.map(({ filename, content }) => `${filename} ${sha256(content)}`).join(', ');
  const headers = {
    From: from.address,
    To: recipients,
    Subject: subject,
    ...(files && { Attachments: files }),
  };
  exchange.noteSent?.(`${to} ${subject}`, undefined, { kind: 'message', to, what: '', headers, body: text });
}

export async function mailProducer(
  scheme: string,
  options: MailOptions,
  context: BuildContext,
): Promise<Processor> {
  const library = await nodemailer();
  const server = await serverOf(scheme, options, context);
  const headingOf = compileHeading(options, library);
  const contentOf = await compileContent(options, context);
  const address = `${scheme}://${options.host}:${server.connection.port}`;

  return async (exchange) => {
    const heading = headingOf(exchange);
    const content = contentOf(exchange);
    const { messageId, countAsSent } = identify(exchange, heading);
    if (exchange.noteSent) noteMail(exchange, address, heading, content);
    if (!exchange.dryRun) {
      const refusals = await submit(library, server, {
        from: heading.bouncesTo,
        to: recipientsOf(heading),
        message: compose(library, heading, content, { messageId, isInline: options.useInlineAttachments }),
        signal: exchange.signal,
      });
      const refused = refusals.map(({ recipient }) => recipient);
      if (server.sendsPartial) exchange.variables.set('refusedRecipients', refused);
      if (refused.length > 0)
        context.log.warn(`The mail ${messageId} went without some recipients, whom the server refused`, {
          to: refused.join(', '),
        });
    }
    countAsSent();
    exchange.headers.set('CamelMailMessageId', messageId);
  };
}
