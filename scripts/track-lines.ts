import type { Plugin } from 'vite'

const CATALOGUE_FILE = /\/src\/catalogue\/(.+(?<!\.test)\.ts)$/

/**
 * Makes each `yield*` in a scenario say where it stands, so the page can show the line that every actor is on in the
 * very source that ran. `atLine` returns nothing, so `atLine(…) ?? effect` is the effect. No line moves.
 */
export function trackLines(): Plugin {
  return {
    name: 'faultline:track-lines',
    enforce: 'pre',
    transform(source, id) {
      const file = CATALOGUE_FILE.exec(id)?.[1]
      if (file === undefined || !source.includes('yield* ')) return null
      const lines = source
        .split('\n')
        .map((line, index) => line.replaceAll('yield* ', `yield* atLine('${file}:${index + 1}') ?? `))
      const root = '../'.repeat(file.split('/').length)
      return {
        code: `import { atLine } from '${root}scenario/current-line.ts';${lines.join('\n')}`,
        map: null,
      }
    },
  }
}
