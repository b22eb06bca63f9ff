import { readFile } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import type { Plugin, ResolvedConfig } from 'vite'
import type { MadeCard } from '../src/ui/pages/home/card.ts'
import { withBundled } from './bundled.ts'

const CARDS = 'virtual:cards'
const STYLES = 'virtual:cards/thumbnails.css'
const THUMBNAIL = 'virtual:cards/thumbnail-'
const MOST_THREADS = 4

interface Made {
  readonly cards: readonly MadeCard[]
  readonly css: string
}

function make(config: ResolvedConfig): Promise<Made> {
  return withBundled(config, 'src/ui/pages/home/make-cards.tsx', async ({ call, outDir }) => {
    // Threads take the next scenario from a shared counter, because some run far longer than others.
    const counter = new Int32Array(new SharedArrayBuffer(4))
    const shares = Array.from({ length: Math.min(MOST_THREADS, availableParallelism()) }, () =>
      call<MadeCard[]>('makeCards', counter),
    )
    const cards = (await Promise.all(shares))
      .flat()
      .sort((one, other) => (one.card.id < other.card.id ? -1 : 1))
    return { cards, css: await readFile(join(outDir, 'style.css'), 'utf8') }
  })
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
