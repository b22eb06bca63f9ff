import { resolve } from 'node:path'
import { normalizePath, type Rolldown } from 'vite'

type Group = Rolldown.CodeSplittingGroup

const SOURCE = `${normalizePath(resolve('src'))}/`

/** Of all that `roots` import, a chunk takes the paths under `src` that match. What those modules import comes with them. */
function group(name: string, roots: readonly string[], takes: RegExp): Group {
  let reached: Set<string> | undefined
  return {
    name(id, context) {
      if (!reached) {
        reached = new Set(roots.map((root) => SOURCE + root))
        for (const module of reached)
          for (const imported of context.getModuleInfo(module)!.importedIds) reached.add(imported)
      }
      return reached.has(id) && id.startsWith(SOURCE) && takes.test(id.slice(SOURCE.length)) ? name : null
    },
  }
}

const WORKER = ['ui/runs/worker.ts']
const PAGE = ['ui/main.tsx']
const TIMELINE = ['ui/timeline/timeline.tsx', 'ui/timeline/pacing.ts']

/**
 * Left alone, the bundler makes a chunk of every module that two lazy parts share, and dozens of small files compress
 * badly. These are what nearly every visit loads. A module goes to the first that takes it.
 */
export function chunkGroups(): Group[] {
  return [
    // A worker must never import the page's chunks, so this takes all that they could share.
    group('common', [...WORKER, ...PAGE, ...TIMELINE], /^(?!ui|model|redis|sim|scenario\/runtime)/),
    group('model', WORKER, /^(?!ui)/),
    group('page', PAGE, /^ui/),
    group('timeline', TIMELINE, /^ui/),
  ]
}
