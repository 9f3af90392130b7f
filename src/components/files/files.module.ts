import { Module } from '@nestjs/common';
import { Catalog } from '../../engine/catalog.js';
import { fileRepository } from './file-repository.js';
import { file } from './file.js';
import { sftp } from './sftp.js';

@Module({})
export class FilesModule {
  constructor(catalog: Catalog) {
    catalog.add(file, fileRepository, sftp);
  }
}
