import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Drafts } from './drafts.ts'
import { namesOf } from './names.ts'

const VERSION_1 = { 'faultline.draft.a': '{"version":1,"text":"GET 键","savedAtUnixMs":1000}' }

function storageOf(entries = {}) {
  const items = new Map(Object.entries(entries))
  return {
    items,
    isFull: false,
    get length() {
      return items.size
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      if (this.isFull) refuse()
      items.set(key, value)
    },
    removeItem: (key) => items.delete(key),
  }
}

function refuse() {
  throw new Error('refused')
}

/** A tab as the playground drives it: it opens the latest draft, and saves each edit. */
class Tab {
  constructor(shared, session = storageOf()) {
    Object.assign(this, { shared, session })
    this.load()
  }

  load() {
    this.drafts = new Drafts(
      () => this.shared,
      () => this.session,
    )
    this.draft = this.drafts.latest()
  }

  reload() {
    this.drafts.handOver()
    this.load()
  }

  type(text) {
    this.draft = this.drafts.save(text, this.draft)
  }

  remove() {
    if (this.draft) this.drafts.remove(this.draft)
    this.draft = this.drafts.latest()
  }

  texts() {
    return this.drafts.list().map(({ text }) => text)
  }

  fault() {
    return this.drafts.faultOf(this.draft.text, this.draft)
  }
}

test('a stored draft of version 1 is read, and entries that cannot be read stay as they are', () => {
  const others = {
    'faultline.draft.b': '{"version":2}',
    'faultline.draft.c': '{',
    'faultline.draft.d': 'null',
  }
  const storage = storageOf({ ...VERSION_1, ...others })
  const tab = new Tab(storage)
  expect(tab.drafts.list()).toEqual([{ id: 'a', text: 'GET 键', savedAtUnixMs: 1000 }])
  tab.type('PING')
  for (const [key, value] of Object.entries(others)) expect(storage.getItem(key)).toBe(value)
})

test('a tab writes over its own draft, also after a reload, and over no other', () => {
  const tab = new Tab(storageOf(VERSION_1))
  tab.type('PING')
  tab.type('PING 2')
  tab.reload()
  tab.type('PING 3')
  expect(tab.texts()).toEqual(['PING 3', 'GET 键'])
  tab.remove()
  expect(tab.texts()).toEqual(['GET 键'])
})

test('a tab learns that its draft has changed elsewhere, and cannot delete the newer text', () => {
  const one = new Tab(storageOf())
  one.type('old')
  const other = new Tab(one.shared)
  expect(other.fault()).toBeUndefined()
  one.type('new')
  expect(other.fault()).toBe('outdated')
  other.remove()
  expect(other.draft.text).toBe('new')
})

test('in any order of tabs, reloads and deletes, a text goes only if its tab edits it or the user deletes it', () => {
  const kinds = ['type', 'type', 'type', 'open', 'blank', 'remove', 'reload', 'new', 'duplicate', 'fill']
  const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(), fc.nat()), {
    maxLength: 40,
    size: 'max',
  })
  fc.assert(
    fc.property(steps, (order) => {
      const shared = storageOf()
      const tabs = [new Tab(shared)]
      const typists = new Map()
      order.forEach(([kind, tabPick, draftPick], step) => {
        const tab = tabs[tabPick % tabs.length]
        const shown = tab.draft?.text
        if (kind === 'remove' || (kind === 'type' && typists.get(shown) === tab)) typists.delete(shown)
        const listed = tab.drafts.list().sort((one, other) => one.text.localeCompare(other.text))
        const acts = {
          type() {
            tab.type(`text ${step}`)
            typists.set(`text ${step}`, tab)
          },
          open: () => (tab.draft = listed[draftPick % listed.length]),
          blank: () => (tab.draft = undefined),
          remove: () => tab.remove(),
          reload: () => tab.reload(),
          new: () => tabs.push(new Tab(shared)),
          duplicate: () => tabs.push(new Tab(shared, storageOf(Object.fromEntries(tab.session.items)))),
          fill: () => (shared.isFull = !shared.isFull),
        }
        acts[kind]()
        // Any tab finds a text, unless the tab that holds it says that it is not saved.
        const stored = new Tab(shared).texts()
        const lost = [...typists].filter(([text, { drafts }]) => {
          const held = drafts.latest(text)
          return !stored.includes(text) && !(held && drafts.faultOf(text, held) === 'unstored')
        })
        expect(lost.map(([text]) => text)).toEqual([])
      })
    }),
    { seed: 1, numRuns: 200 },
  )
})

test('with storage full, a draft and its warning outlive a reload, and it is saved once there is room', () => {
  const tab = new Tab(Object.assign(storageOf(), { isFull: true }))
  tab.type('PING')
  tab.reload()
  expect([tab.draft.text, tab.fault()]).toEqual(['PING', 'unstored'])
  tab.shared.isFull = false
  tab.reload()
  expect([new Tab(tab.shared).texts(), tab.fault()]).toEqual([['PING'], undefined])
})

test('with storage blocked, a draft lasts as long as the page, and the next page warns too', () => {
  const drafts = new Drafts(refuse, refuse)
  const draft = drafts.save('PING 2', drafts.save('PING'))
  expect([drafts.list(), drafts.faultOf('PING 2', draft)]).toEqual([[draft], 'unstored'])
  expect(new Drafts(refuse, refuse).faultOf('PING 2')).toBe('unstored')
})

test('trying for room leaves nothing behind', () => {
  const tab = new Tab(storageOf())
  expect([tab.drafts.faultOf('PING'), tab.shared.length]).toEqual([undefined, 0])
})

test('a name shows where a draft differs from those that start alike, and no two are the same', () => {
  const long = 'SET a-rather-long-key-name:with:many:parts'
  const texts = [
    '# lock\nGET a\nSET b 1',
    '# lock\nGET a\nSET b 2',
    '# lock\nGET a',
    `${long} 1`,
    `${long} 2`,
    ' ',
    '',
  ]
  const drafts = texts.map((text) => ({ text, savedAtUnixMs: 0 }))
  expect(namesOf(drafts, 'en').map((name) => name.replace(/ · [^·]*M/, ''))).toEqual([
    '# lock ⋯ SET b 1 · 3 lines',
    '# lock ⋯ SET b 2 · 3 lines',
    '# lock · 2 lines',
    'SET a-rather-long-key-na…many:parts 1 · 1 line',
    'SET a-rather-long-key-na…many:parts 2 · 1 line',
    '(empty) · 0 lines (2)',
    '(empty) · 0 lines',
  ])
})

const PROGRAM = '{"version":2,"kind":"program","text":"export default 1","savedAtUnixMs":2000}'

test('a stored program opens beside a stored script, and the latest of each kind is found', () => {
  const { drafts } = new Tab(storageOf({ ...VERSION_1, 'faultline.draft.p': PROGRAM }))
  expect(drafts.latest()).toEqual({ id: 'p', kind: 'program', text: 'export default 1', savedAtUnixMs: 2000 })
  expect(drafts.latest(undefined, 'script').id).toBe('a')
  expect(drafts.latest('GET 键', 'program')).toBeUndefined()
})

// Such a release lists, writes over and deletes only entries of version 1, as the first test has it for later versions.
test('a release that knows only scripts finds new scripts at its own version, and no program there', () => {
  const { drafts, shared } = new Tab(storageOf())
  drafts.save('PING')
  drafts.save('export default 2', drafts.save('export default 1', undefined, 'program'), 'program')
  expect([...shared.items.values()].map((json) => JSON.parse(json))).toEqual([
    { version: 1, text: 'PING', savedAtUnixMs: expect.any(Number) },
    { version: 2, kind: 'program', text: 'export default 2', savedAtUnixMs: expect.any(Number) },
  ])
})

test('with storage full, a program is still one after a reload', () => {
  const tab = new Tab(Object.assign(storageOf(), { isFull: true }))
  tab.drafts.save('export default 1', undefined, 'program')
  tab.shared.isFull = false
  tab.reload()
  expect(new Tab(tab.shared).draft).toMatchObject({ kind: 'program', text: 'export default 1' })
})

test('a program is named by its title', () => {
  const text = "import x from 'y'\nexport default defineScenario({\n  title: 'A lock',\n})"
  expect(namesOf([{ kind: 'program', text, savedAtUnixMs: 0 }], 'en')[0]).toMatch(/^A lock · 4 lines/)
})
