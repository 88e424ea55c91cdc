import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { filesUnder, put, scratch } from '../memory/fixtures.ts';

test.each(['replaceFile', 'replaceFileAsync'])(
  '%s keeps the old content when only part of the new fits',
  async (name) => {
    const folder = put(scratch(), { record: 'Old' });
    // Unlike a full disk, the limit also sends a signal.
    const script = `process.on('SIGXFSZ', () => {});
      const { ${name} } = await import(process.argv[1]); await ${name}(process.argv[2], Buffer.alloc(1e5));`;
    const node = [process.execPath, '--import=tsx', '--input-type=module', '-e', script];
    const { stderr } = await execa(
      'sh',
      ['-c', 'ulimit -f 8; exec "$@"', 'sh', ...node, resolve('src/store/files.ts'), join(folder, 'record')],
      { env: { TSX_DISABLE_CACHE: '1' }, reject: false },
    );
    expect(stderr).toContain(`Cannot write to ${folder}: EFBIG`);
    expect(filesUnder(folder)).toEqual({ record: 'Old' });
  },
);
