import { Body, Controller, HttpCode, Post, UnprocessableEntityException } from '@nestjs/common';
import { Producer, RouteError } from 'arriero';

@Controller('quotes')
export class QuotesController {
  constructor(private readonly producer: Producer) {}

  @Post()
  @HttpCode(200)
  async quote(@Body() line: unknown): Promise<object> {
    try {
      const { body, variables } = await this.producer.send<object>('direct:quote', { body: line });
      return { ...body, shipping: variables.shipping };
    } catch (error) {
      if (error instanceof RouteError && (error.blame === 'invalid' || error.blame === 'malformed')) {
        throw new UnprocessableEntityException(error.message);
      }
      throw error;
    }
  }
}
