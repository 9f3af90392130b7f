import { Module } from '@nestjs/common';
import { AdminServer } from './admin-server.js';
import { AdminToken } from './admin-token.js';

@Module({ providers: [AdminServer, AdminToken], exports: [AdminServer] })
export class AdminModule {}
