import { resolve } from 'node:path'
import type { Rolldown } from 'vite'

type Group = Rolldown.CodeSplittingGroup

/** What a chunk takes, of all that `roots` import. What those modules import comes with them. */
function group(name: string, roots: readonly string[], takes: RegExp): Group {
  let reached: Set<string> | undefined
  return {
    name(id, context) {
      if (!reached) {
        reached = new Set(roots.map((root) => resolve(root).replaceAll('\\', '/')))
        for (const module of reached)
          for (const imported of context.getModuleInfo(module)!.importedIds) reached.add(imported)
      }
      return reached.has(id) && takes.test(id) ? name : null
    },
  }
}

const WORKER = ['src/ui/runs/worker.ts']
const TIMELINE = ['src/ui/timeline/timeline.tsx', 'src/ui/timeline/pacing.ts']

/**
 * Left alone, the bundler makes a chunk of every module that two lazy parts share, and dozens of small files compress
 * badly. These are what nearly every visit loads. A module goes to the first that takes it.
 */
export function chunkGroups(): Group[] {
  return [
    group('common', WORKER, /\/src\/(?!ui|model|redis|sim|scenario\/runtime)/),
    group('model', WORKER, /\/src\/(?!ui)/),
    group('page', ['src/ui/main.tsx'], /\/src\/ui\//),
    group('timeline', TIMELINE, /\/src\/ui\//),
  ]
}
