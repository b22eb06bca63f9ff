import { once } from 'node:events'
import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import react from '@vitejs/plugin-react'
import { build, type ResolvedConfig } from 'vite'
import { programLibraries } from './program-libraries.ts'

const THREAD = `
const { parentPort, workerData: { file, name, input } } = require('node:worker_threads')
import(require('node:url').pathToFileURL(file))
  .then((exported) => exported[name](input))
  .then((result) => parentPort.postMessage(result))`

interface Bundle {
  readonly outDir: string
  /** Calls one of the entry's exports, in a new thread. */
  readonly call: <Result>(name: string, input: unknown) => Promise<Result>
}

/** Lets the build run the model: it bundles `entry` for Node, for as long as `work` needs it. */
export async function withBundled<Result>(
  { root, cacheDir }: ResolvedConfig,
  entry: string,
  work: (bundle: Bundle) => Promise<Result>,
): Promise<Result> {
  // Under node_modules, the bundle finds the packages that it imports.
  await mkdir(cacheDir, { recursive: true })
  const outDir = await mkdtemp(join(cacheDir, 'bundled-'))
  try {
    await build({
      root,
      configFile: false,
      logLevel: 'error',
      plugins: [react(), programLibraries()],
      worker: { format: 'es' },
      build: {
        ssr: entry,
        outDir,
        copyPublicDir: false,
        ssrEmitAssets: true,
        cssCodeSplit: false,
        rolldownOptions: {
          output: {
            entryFileNames: 'main.mjs',
            chunkFileNames: '[hash].mjs',
            assetFileNames: '[name].[ext]',
          },
        },
      },
    })
    const file = join(outDir, 'main.mjs')
    return await work({
      outDir,
      async call(name, input) {
        const thread = new Worker(THREAD, { eval: true, workerData: { file, name, input } })
        return (await once(thread, 'message'))[0]
      },
    })
  } finally {
    await rm(outDir, { recursive: true })
  }
}
