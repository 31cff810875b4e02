import type { OxlintConfig, OxlintOverride } from 'oxlint'

const TOP_DIRECTORIES = ['shared', 'renderer', 'electron', 'cli', 'scripts', 'bench', 'e2e']
/** A directory imports only from those before it. Directories in a nested list have the same rank. */
export const DIRECTORY_ORDER = {
  shared: [
    'base',
    'geometry',
    'games',
    'document',
    ['texturing', 'formats'],
    'queries',
    'edit',
    'session',
    'features',
    'protocol',
  ],
  renderer: ['platform', 'ui', 'editor', 'commands', 'assets', 'tools', 'scene', 'viewport', 'features', 'app'],
}
const TESTS = ['**/*.test.ts', '**/testing/**', 'e2e/**']

interface ImportRestriction {
  readonly regex: string
  readonly importNames?: string[]
  readonly message: string
}

const ELECTRON: ImportRestriction = {
  regex: '^electron(/|$)',
  message: "Only the files directly in electron/ import 'electron'.",
}
const PAGE_LIBRARIES: ImportRestriction = {
  regex: '^(react|react-dom|three|@react-three|@base-ui)(/|$)',
  message: "The page's libraries stay in renderer/.",
}
const ZUSTAND: ImportRestriction = { regex: '^zustand(/|$)', message: 'Use the stores of shared/base/store.ts.' }
// The linter's regular expressions have no lookahead. Only the vanilla entry points start with a "v".
const ZUSTAND_REACT: ImportRestriction = { regex: '^zustand($|/[^v])', message: 'shared/ uses only zustand/vanilla.' }
const ZUSTAND_CREATE: ImportRestriction = {
  ...ZUSTAND,
  importNames: ['create'],
  message: 'Use createGlobalStore or defineSessionStore.',
}
const TEST_HELPERS: ImportRestriction = { regex: '(^|/)testing/', message: 'Test helpers are for tests.' }

/** Forbids relative imports into every top directory but `own`. shared/ is reached as `#shared/`. */
function forbidOtherDirectories(...own: string[]): ImportRestriction {
  const others = TOP_DIRECTORIES.filter((directory) => !own.includes(directory))
  return { regex: `^(\\.\\./)+(${others.join('|')})/`, message: 'Against the layers: see docs/architecture.md.' }
}

function restrictImports(files: string, ...restrictions: ImportRestriction[]): OxlintOverride {
  return {
    files: [files],
    rules: { 'no-restricted-imports': ['error', { patterns: [...restrictions, TEST_HELPERS] }] },
  }
}

/** The overrides for `root`, and for each of its directories, which may not import from a later one. */
function restrictLayers(root: keyof typeof DIRECTORY_ORDER, ...restrictions: ImportRestriction[]): OxlintOverride[] {
  const ranks = DIRECTORY_ORDER[root]
  const layers = ranks.slice(0, -1).flatMap((rank, index) => {
    const later = ranks.slice(index + 1).flat()
    const order: ImportRestriction = {
      regex: `^(#${root}/|(\\.\\./)+(${root}/)?)(${later.join('|')})/`,
      message: `The order of imports in ${root}/ is ${ranks.flat().join(', ')}.`,
    }
    return [rank].flat().map((directory) => restrictImports(`${root}/${directory}/**`, ...restrictions, order))
  })
  return [restrictImports(`${root}/**`, ...restrictions), ...layers]
}

const SHARED = [forbidOtherDirectories('shared'), ELECTRON, PAGE_LIBRARIES]
const MAIN_PROCESS = [forbidOtherDirectories('electron'), PAGE_LIBRARIES, ZUSTAND]

export default {
  plugins: ['eslint', 'typescript', 'unicorn', 'oxc', 'import', 'promise', 'react', 'jsx-a11y'],
  options: { typeAware: true, denyWarnings: true, reportUnusedDisableDirectives: 'error' },
  categories: { correctness: 'error' },
  rules: {
    eqeqeq: 'error',
    'prefer-const': 'error',
    'import/no-cycle': 'error',
    'import/no-duplicates': 'error',
    'react/rules-of-hooks': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/only-throw-error': 'error',
    'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    'unicorn/prefer-node-protocol': 'error',
  },
  // Of the overrides that match a file, the last decides a rule.
  overrides: [
    ...restrictLayers('shared', ...SHARED, ZUSTAND),
    restrictImports('shared/base/store.ts', ...SHARED, ZUSTAND_REACT, {
      regex: '^(#shared/|\\.\\./)',
      message: 'base/ is the first layer.',
    }),
    ...restrictLayers('renderer', forbidOtherDirectories('renderer'), ELECTRON, ZUSTAND_CREATE),
    restrictImports('electron/**', ...MAIN_PROCESS),
    restrictImports('electron/services/**', ...MAIN_PROCESS, ELECTRON),
    restrictImports('electron/services/*', ...MAIN_PROCESS, ELECTRON, {
      regex: '^\\.\\./',
      message: 'Services are plain Node.',
    }),
    restrictImports('electron/services/*/*', ...MAIN_PROCESS, ELECTRON, {
      regex: '^\\.\\./\\.\\./',
      message: 'Services are plain Node.',
    }),
    restrictImports('cli/**', forbidOtherDirectories('cli', 'electron'), ELECTRON, PAGE_LIBRARIES, ZUSTAND, {
      regex: '^(\\.\\./)+electron/[^/]+$',
      message: 'Of electron/, the command line uses only the services.',
    }),
    { files: ['shared/**', 'renderer/**'], rules: { 'import/no-nodejs-modules': 'error' } },
    { files: ['shared/**'], rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document'] } },
    {
      files: TESTS,
      rules: {
        'no-restricted-imports': 'off',
        'no-restricted-globals': 'off',
        'import/no-nodejs-modules': 'off',
        // Playwright's fixtures take `{}` and call `use`.
        'no-empty-pattern': 'off',
        'react/rules-of-hooks': 'off',
        // These two misjudge values that have no types.
        'typescript/require-array-sort-compare': 'off',
        'typescript/unbound-method': 'off',
      },
    },
  ],
} satisfies OxlintConfig
