import { chmod, cp, rm, writeFile } from 'node:fs/promises';
import { type BuildOptions, build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { licencesOf } from './licences.ts';

const forNode: BuildOptions = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Less to read at launch and to keep in memory. Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 160,
  logLevel: 'warning',
  metafile: true,
  alias: {
    'react-devtools-core': './scripts/no-devtools.ts',
    // Its default build hides its imports from a bundler.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
  },
};

await rm('dist', { recursive: true, force: true });
await cp('plugin', 'dist/plugin', { recursive: true, filter: (path) => !path.endsWith('.ts') });
const results = await Promise.all([
  build({
    ...forNode,
    entryPoints: {
      cli: 'src/cli/main.ts',
      unattended: 'src/app/unattended/main.ts',
      'data-worker': 'src/app/data/worker-main.ts',
      'search-process': 'src/app/picker/search-main.ts',
      'screen-worker': 'components/worker-main.tsx',
    },
    // Splitting keeps what is imported late out of the launch path.
    splitting: true,
    format: 'esm',
    // Dependencies are what is native, or must be required after the agent has started. The rest is bundled.
    external: Object.keys(manifest.dependencies),
    // Bundled CommonJS packages still call require() for Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
    define: { 'process.env.NODE_ENV': '"production"', __filename: 'import.meta.url' },
  }),
  // CommonJS, because starting Node's module loader would be a fifth of a hook's time.
  build({
    ...forNode,
    entryPoints: {
      bin: 'src/cli/bin.ts',
      hook: 'src/delivery/hook-main.ts',
      'session-start': 'src/cli/memory-session-start.ts',
    },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['./unattended.js', './cli.js', './session-start.cjs'],
  }),
  build({ entryPoints: ['plugin/hooks/mod.ts'], outdir: 'dist/plugin/hooks', bundle: true, format: 'esm' }),
]);
await chmod('dist/bin.cjs', 0o755);
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
await writeFile('dist/LICENSES.txt', licencesOf(inputs));
