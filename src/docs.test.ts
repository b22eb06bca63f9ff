import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'

const ROOT = join(import.meta.dirname, '..')
const filesIn = (folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((it) => join(folder, it))
const PAGES = [...readdirSync(ROOT), ...filesIn('docs')].filter((path) => path.endsWith('.md'))

const read = (path) => readFileSync(join(ROOT, path), 'utf8')
const exists = (path) => existsSync(join(ROOT, path))
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1])
const prose = (page) => read(page).replaceAll(/^```.*?^```/gms, '')
const linksOf = (page) => found(prose(page).replaceAll(/`[^`\n]*`/g, 'code'), /\]\((?!https?:)([^)]+)\)/g)

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  found(prose(page), /^#+ (.+)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  )

function follow(page, link) {
  const [path, anchor] = link.split('#')
  return { path: path ? join(dirname(page), path) : page, anchor }
}

test.each(PAGES)('the links and paths in %s exist', (page) => {
  const broken = linksOf(page).filter((link) => {
    const { path, anchor } = follow(page, link)
    return !exists(path) || (anchor && !anchorsOf(path).includes(anchor))
  })
  const paths = found(
    prose(page),
    /`((?:src|scripts|bench|e2e|cross-browser|examples|public|\.github)\/[\w./-]*)`/g,
  )
  expect([...broken, ...paths.filter((path) => !exists(path))]).toEqual([])
})

test('every page of the docs is linked from another', () => {
  const linked = PAGES.flatMap((page) =>
    linksOf(page)
      .map((link) => follow(page, link).path)
      .filter((path) => path !== page),
  )
  expect(PAGES.filter((page) => page.startsWith('docs') && !linked.includes(page))).toEqual([])
})

test('the pages that the source names exist', () => {
  const named = ['src', 'scripts', 'e2e', 'examples']
    .flatMap(filesIn)
    .filter((path) => /\.(tsx?|js|redis)$/.test(path))
    .flatMap((path) => found(read(path), /\b(docs\/[\w/-]+\.md)/g))
  expect(named).not.toEqual([])
  expect(named.filter((path) => !exists(path))).toEqual([])
})

test('a command in a block of the docs has the `npx` that a clone needs', () => {
  expect(PAGES.flatMap((page) => found(read(page), /^(?:\$ )?(faultline .*)/gm))).toEqual([])
})
