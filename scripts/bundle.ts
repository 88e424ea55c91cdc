import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { chmod, cp, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type BuildOptions, build, type OutputOptions } from 'rolldown';
import manifest from '../package.json' with { type: 'json' };
import { licencesOf } from './licences.ts';

function forNode(input: Record<string, string>, format: 'cjs' | 'esm', output: OutputOptions = {}): BuildOptions {
  const extension = format === 'cjs' ? 'cjs' : 'mjs';
  return {
    input,
    platform: 'node',
    // Dependencies are what is native, or must be required after the agent has started. The rest is bundled.
    external: Object.keys(manifest.dependencies),
    resolve: {
      alias: {
        'react-devtools-core': resolve('scripts/no-devtools.ts'),
        // Its default build hides its imports from a bundler.
        'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      },
    },
    // secretlint imports 350 kB on demand to open .p12 files, which we never ask of it.
    plugins: [
      {
        name: 'no-p12-reader',
        resolveId: (_id, importer, { kind }) =>
          kind === 'dynamic-import' && importer?.includes('@secretlint') ? false : null,
      },
    ],
    transform: { target: 'node20', define: { 'process.env.NODE_ENV': '"production"' } },
    output: {
      dir: 'dist',
      format,
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `[name]-[hash].${extension}`,
      // Less to read at launch and to keep in memory. Names are kept, for stack traces.
      minify: { mangle: false },
      ...output,
    },
  };
}

/** Code that runs inside an agent. Its folder's `shipped.json` gives the source of each file, and what the agent provides. */
function shippedBy(agentId: string): BuildOptions[] {
  const list = `src/agents/${agentId}/shipped.json`;
  if (!existsSync(list)) return [];
  const { files, provided }: { files: Record<string, string>; provided?: string[] } = JSON.parse(
    readFileSync(list, 'utf8'),
  );
  return Object.entries(files).map(([name, source]) => ({
    input: `src/agents/${agentId}/${source}`,
    platform: 'node',
    external: provided,
    output: { file: `dist/${agentId}/${name}` },
  }));
}

/** Opening a file costs more than reading it. What every start waits for goes into few files, each with its imports. */
const START_UP_FILES = [
  { name: 'basics', test: /src\/(platform\/(failure|directories)|text\/(shorten|timestamp|plain-text))\.ts$/ },
  { name: 'settings', test: /src\/agents\/settings\.ts$/ },
  { name: 'recall', test: /src\/(git\/project|memory\/recall)\.ts$/ },
];

await rm('dist', { recursive: true, force: true });
await cp('plugin', 'dist/plugin', { recursive: true, filter: (path) => !path.endsWith('.ts') });
await cp('skills', 'dist/skills', { recursive: true });
const results = await build([
  // CommonJS, because Node loads these few dozen files sooner that way.
  forNode(
    {
      bin: 'src/cli/main.ts',
      hook: 'src/cli/hook.ts',
      'data-worker': 'src/hosts/wrapper/live/worker-main.ts',
      'reader-worker': 'src/search/process/reader-main.ts',
    },
    'cjs',
    { codeSplitting: { groups: START_UP_FILES } },
  ),
  // By itself, so that all that a first search needs is one file.
  forNode({ 'search-process': 'src/search/process/search-main.ts' }, 'cjs', {
    chunkFileNames: 'search-[name]-[hash].cjs',
  }),
  // Ink awaits its layout engine at the top level, which only a module can.
  forNode({ 'screen-worker': 'components/worker-main.tsx' }, 'esm', { codeSplitting: false }),
  { input: 'plugin/hooks/mod.ts', output: { dir: 'dist/plugin/hooks' } },
  ...readdirSync('src/agents').flatMap(shippedBy),
]);
await chmod('dist/bin.cjs', 0o755);
const files = results.flatMap(({ output }) => output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : [])));
await writeFile('dist/LICENSES.txt', licencesOf(files));
