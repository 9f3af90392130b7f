import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { AppModule } from './app.module.js';

const app = await NestFactory.create(AppModule, new FastifyAdapter());
// Without this, SIGTERM ends the process with no drain.
app.enableShutdownHooks();
await app.listen(process.env.APP_PORT ?? 3000, '127.0.0.1');
console.log(`Quotes listening on ${await app.getUrl()}`);
