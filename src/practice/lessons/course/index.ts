import type { Lesson } from '../lesson.js';
import { whenTwoMessagesAreTheSame } from './18-cuando-dos-mensajes-son-el-mismo.js';

export const lessons: Lesson[] = [whenTwoMessagesAreTheSame];
