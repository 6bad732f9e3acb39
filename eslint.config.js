import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'html'];

export default [
  js.configs.recommended,
  { rules: { 'no-var': 'error', 'prefer-const': 'error', 'max-lines-per-function': ['error', 60] } },
  {
    files: ['reports/**'],
    languageOptions: { globals: { ...globals.browser, d3: 'readonly', dagre: 'readonly' } },
    rules: {
      'no-restricted-properties': ['error', ...MARKUP_SINKS.map((property) => ({ property }))],
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ImportDefaultSpecifier, ImportNamespaceSpecifier, ExportDefaultDeclaration, ExportSpecifier, ExportAllDeclaration',
          message: 'reports/bundle.cmake knows only named imports, and export before a declaration.',
        },
      ],
    },
  },
  {
    files: ['tests/browser/**', 'bench/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
