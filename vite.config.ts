import { join } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig, type EnvironmentOptions } from 'vite'

const fromRoot = (path: string): string => join(import.meta.dirname, path)

/** A Node program with all its libraries, so that the package has no dependencies to install. */
function nodeBundle(entries: readonly string[], outDir: string, format: 'es' | 'cjs'): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { noExternal: true, external: ['electron'] },
    build: {
      // The Node that Electron embeds.
      target: 'node26',
      outDir: fromRoot(outDir),
      emptyOutDir: false,
      rolldownOptions: {
        input: entries.map(fromRoot),
        output: {
          format,
          entryFileNames: format === 'cjs' ? '[name].cjs' : '[name].js',
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  }
}

export default defineConfig({
  root: fromRoot('renderer'),
  publicDir: false,
  plugins: [react()],
  // glTF-Transform names Node's modules in a class that the worker does not use.
  worker: { format: 'es', rolldownOptions: { external: [/^node:/] } },
  environments: {
    client: {
      build: {
        target: 'esnext',
        outDir: fromRoot('dist/renderer'),
        emptyOutDir: false,
        // The content policy allows no data: address for fonts or `fetch`.
        assetsInlineLimit: 0,
        // The page is read from the local disk.
        chunkSizeWarningLimit: 4000,
        reportCompressedSize: false,
      },
    },
    cli: nodeBundle(['cli/brushfire.ts', 'cli/light-worker.ts'], 'dist/cli', 'es'),
    main: nodeBundle(['electron/main.ts'], 'dist/electron', 'es'),
    // A sandboxed preload is one CommonJS file.
    preload: nodeBundle(['electron/preload.ts'], 'dist/electron', 'cjs'),
  },
})
