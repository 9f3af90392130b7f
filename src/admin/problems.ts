import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { asError, blamedIn, messageOf } from '../engine/errors.js';
import type { Log } from '../engine/ports.js';
import { Refusal } from '../ledger/decisions/refusal.js';

/** The part of Fastify's reply that the admin listener uses. */
export interface Reply {
  code(status: number): Reply;
  header(name: string, value: string): Reply;
  send(body: string): unknown;
}

const STATUS_BY_BLAME = { malformed: 400, invalid: 422, unavailable: 503, refused: 500 };

function statusOf(error: Error): number {
  if (error instanceof Refusal) return error.kind === 'unknown' ? 404 : 409;
  if (error instanceof HttpException) return error.getStatus();
  const blame = blamedIn(error)?.blame;
  if (blame) return STATUS_BY_BLAME[blame];
  // Fastify's own errors, such as a body over the limit.
  return 'statusCode' in error && typeof error.statusCode === 'number' ? error.statusCode : 500;
}

export function sendProblem(reply: Reply, status: number, detail: string): void {
  if (status === 401) reply.header('WWW-Authenticate', 'Bearer');
  if (status === 503) reply.header('Retry-After', '2');
  reply
    .code(status)
    .header('Content-Type', 'application/problem+json')
    .send(JSON.stringify({ title: STATUS_CODES[status], status, detail }));
}

/** Answers every failure as `application/problem+json`. */
@Catch()
export class Problems implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(thrown: unknown, host: ArgumentsHost): void {
    const status = statusOf(asError(thrown));
    if (status === 500) this.log.error(`An admin request failed: ${messageOf(thrown)}`);
    const detail = status === 500 ? "The request failed. The router's log has the cause." : messageOf(thrown);
    sendProblem(host.switchToHttp().getResponse<Reply>(), status, detail);
  }
}
