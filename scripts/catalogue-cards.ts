import { once } from 'node:events'
import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import react from '@vitejs/plugin-react'
import { build, type Plugin, type ResolvedConfig } from 'vite'
import type { MadeCard } from '../src/ui/pages/home/card.ts'
import { programLibraries } from './program-libraries.ts'

const CARDS = 'virtual:cards'
const STYLES = 'virtual:cards/thumbnails.css'
const THUMBNAIL = 'virtual:cards/thumbnail-'
const MOST_THREADS = 4

// Threads take the next scenario from a shared counter, because some run far longer than others.
const THREAD = `
const { parentPort, workerData: { file, counter } } = require('node:worker_threads')
import(require('node:url').pathToFileURL(file))
  .then(({ makeCards }) => makeCards(() => Atomics.add(counter, 0, 1)))
  .then((cards) => parentPort.postMessage(cards))`

interface Made {
  readonly cards: readonly MadeCard[]
  readonly css: string
}

async function make({ root, cacheDir }: ResolvedConfig): Promise<Made> {
  // Under node_modules, the bundle finds the packages that it imports.
  await mkdir(cacheDir, { recursive: true })
  const outDir = await mkdtemp(join(cacheDir, 'cards-'))
  try {
    await build({
      root,
      configFile: false,
      logLevel: 'error',
      plugins: [react(), programLibraries()],
      worker: { format: 'es' },
      build: {
        ssr: 'src/ui/pages/home/make-cards.tsx',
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
    const workerData = { file: join(outDir, 'main.mjs'), counter: new Int32Array(new SharedArrayBuffer(4)) }
    const shares = Array.from({ length: Math.min(MOST_THREADS, availableParallelism()) }, async () => {
      const [cards] = await once(new Worker(THREAD, { eval: true, workerData }), 'message')
      return cards as MadeCard[]
    })
    const cards = (await Promise.all(shares))
      .flat()
      .sort((one, other) => (one.card.id < other.card.id ? -1 : 1))
    return { cards, css: await readFile(join(outDir, 'style.css'), 'utf8') }
  } finally {
    await rm(outDir, { recursive: true })
  }
}

function moduleOf(name: string, { cards, css }: Made): string {
  // Nested, so that these copies of the pictures' rules reach nothing else.
  if (name === STYLES) return `.home-thumbnail { ${css} }`
  const one = cards.find(({ card }) => name === THUMBNAIL + card.id)
  if (one) return `export default ${JSON.stringify(one.thumbnail)}`
  const loaders = cards.map(({ card: { id } }) => `'${id}': () => import('${THUMBNAIL}${id}')`)
  return `export const CARDS = ${JSON.stringify(Object.fromEntries(cards.map(({ card }) => [card.id, card])))}
export const THUMBNAILS = { ${loaders.join(', ')} }`
}

/** Runs every variant on the model, so that the page can list, search and draw the scenarios without loading one. */
export function catalogueCards(): Plugin {
  let config: ResolvedConfig
  let made: Promise<Made> | undefined
  return {
    name: 'faultline:catalogue-cards',
    configResolved: (resolved) => void (config = resolved),
    resolveId: (name) => (name.startsWith(CARDS) ? `\0${name}` : null),
    async load(id) {
      return id.startsWith(`\0${CARDS}`) ? moduleOf(id.slice(1), await (made ??= make(config))) : null
    },
    hotUpdate({ file }) {
      if (!file.includes('/src/')) return
      made = undefined
      const { moduleGraph } = this.environment
      for (const [id, module] of moduleGraph.idToModuleMap)
        if (id.startsWith(`\0${CARDS}`)) moduleGraph.invalidateModule(module)
    },
  }
}
