// Its parser reads no JSX, so Biome checks components/ and hooks/, and cycles of files.

/** Lowest first. A folder imports only from those before it, types included. */
const FOLDERS =
  `platform text settings secrets git store terminal transcript agents handoff lifecycle memory share search install
  ui hosts/wrapper hosts/hooks cli`.split(/\s+/);

const inSource = (folders) => `^src/(${folders.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...FOLDERS.slice(0, -1).map((folder, index) =>
      rule('folder-order', { path: inSource([folder]) }, { path: inSource(FOLDERS.slice(index + 1)) }),
    ),
    rule('folder-without-a-place', {}, { path: '^src/', pathNot: inSource(FOLDERS) }),
    rule('unresolved-import', {}, { couldNotResolve: true, path: '^\\.' }),
    rule('react-outside-components', {}, { path: '^(components|hooks)/|^(node_modules/)?(react|ink)(/|$)' }),
    rule('terminal-stands-alone', { path: inSource(['terminal']) }, { path: inSource(['git', 'settings', 'store']) }),
  ],
  options: { parser: 'swc', doNotFollow: { path: '^(node_modules|components|hooks)/' } },
};
