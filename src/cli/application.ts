import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ArrieroModule, type ApplicationOptions } from '../arriero.module.js';

/** Boots the router as a user's own Nest application would. */
export function createApplication(options: ApplicationOptions): Promise<INestApplicationContext> {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest declares its options as a class
  return NestFactory.createApplicationContext(ArrieroModule.forRoot(options), {
    logger: false,
    abortOnError: false,
  });
}
