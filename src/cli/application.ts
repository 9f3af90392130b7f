import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ArrieroModule, type ArrieroOptions } from '../arriero.module.js';

/** Boots the router as a user's own Nest application would. */
export function createApplication(options: ArrieroOptions): Promise<INestApplicationContext> {
  return NestFactory.createApplicationContext(ArrieroModule.forRoot(options), {
    logger: false,
    abortOnError: false,
  });
}
