import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin, ResolvedConfig } from 'vite'
import { outlineOf, readLesson, type LessonFiles } from '../src/course/read-lesson.ts'
import { withBundled } from './bundled.ts'

const COURSE = 'virtual:course'
const FOLDER = 'src/course/lessons'

/** Each lesson's files, by its id. */
export function lessonFilesIn(root: string): Record<string, LessonFiles> {
  const read = (name: string): string => readFileSync(join(root, FOLDER, name), 'utf8')
  const ids = readdirSync(join(root, FOLDER)).flatMap((name) => /^(.*)\.en\.md$/.exec(name)?.[1] ?? [])
  return Object.fromEntries(ids.map((id) => [id, { en: read(`${id}.en.md`), zh: read(`${id}.zh.md`) }]))
}

function indexModule(root: string): string {
  const outlines = Object.entries(lessonFilesIn(root))
    .map(([id, files]) => outlineOf(id, readLesson(id, files)))
    .sort((one, other) => one.order - other.order)
  const loaders = outlines.map(({ id }) => `'${id}': () => import('${COURSE}/${id}')`)
  return `export const OUTLINES = ${JSON.stringify(outlines)}\nexport const LESSONS = { ${loaders.join(', ')} }`
}

/** Runs each lesson's figures, so that its text is whole, with their numbers, before any of them runs in the page. */
export function course(): Plugin {
  let config: ResolvedConfig
  let all: Promise<Record<string, string>> | undefined
  const make = (lessons: Record<string, LessonFiles>): Promise<Record<string, string>> =>
    withBundled(config, 'src/course/make-lesson.ts', ({ call }) => call('makeModules', lessons))
  return {
    name: 'faultline:course',
    configResolved: (resolved) => void (config = resolved),
    configureServer: ({ watcher }) => void watcher.add(join(config.root, FOLDER)),
    resolveId: (name) => (name.startsWith(COURSE) ? `\0${name}` : null),
    async load(name) {
      if (!name.startsWith(`\0${COURSE}`)) return null
      const id = name.split('/')[1]
      if (id === undefined) return indexModule(config.root)
      const lessons = lessonFilesIn(config.root)
      // An author waits for one lesson only.
      return (await (config.command === 'serve' ? make({ [id]: lessons[id]! }) : (all ??= make(lessons))))[id]
    },
    hotUpdate({ file }) {
      if (!file.includes('/src/') || file.includes('/src/ui/')) return
      const { moduleGraph, hot } = this.environment
      for (const [name, module] of moduleGraph.idToModuleMap)
        if (name.startsWith(`\0${COURSE}`)) moduleGraph.invalidateModule(module)
      if (file.includes(FOLDER)) hot.send({ type: 'full-reload' })
    },
  }
}
