import { Module } from '@nestjs/common';
import { AdminServer } from './admin-server.js';

@Module({ providers: [AdminServer], exports: [AdminServer] })
export class AdminModule {}
