import { Controller, Get, Inject, type Type } from '@nestjs/common';
import { z } from 'zod';
import { describeApi } from '../openapi.js';
import { Answers } from './answers.js';

export const CONTROLLERS = Symbol('the controllers of the admin listener');

@Controller('api/openapi.json')
export class OpenApiController {
  private document: object | undefined;

  constructor(@Inject(CONTROLLERS) private readonly controllers: Type[]) {}

  @Get()
  @Answers('This document', z.looseObject({ openapi: z.string() }))
  show(): object {
    return (this.document ??= describeApi(this.controllers));
  }
}
