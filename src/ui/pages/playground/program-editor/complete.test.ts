import { CompletionContext } from '@codemirror/autocomplete'
import { typescriptLanguage } from '@codemirror/lang-javascript'
import { EditorState } from '@codemirror/state'
import { expect, test } from 'vitest'
import * as faultline from '../../../../own-code/definition.ts'
import { ALLOWED_IMPORTS } from '../../../../own-code/portable/imports.ts'
import { complete } from './complete.ts'
import { en } from './text.en.ts'

/** The caret is at the bar. */
function offered(text) {
  const state = EditorState.create({ doc: text.replace('|', ''), extensions: typescriptLanguage })
  const context = new CompletionContext(state, text.indexOf('|'), false)
  return complete(context, en, { likes: '3' })?.options.map(({ label }) => label)
}

test.each([
  ["import Redis from 'io|'", ALLOWED_IMPORTS],
  ["import { s| } from 'faultline'", ['Context', ...Object.keys(faultline)]],
  ['async function a({ me, s| }: Context) {}', Object.keys(en.context)],
  ['defineScenario({ clients: { async A({ s| }) {} } })', Object.keys(en.context)],
  ['defineScenario({ clients: { A: async ({ s| }) => {} } })', Object.keys(en.context)],
  ['const { n| } = context', Object.keys(en.context)],
  ['function a(c: Context) { c.| }', Object.keys(en.context)],
  ['new Redis(context.servers.|)', ['master', 'masterName', 'nodes', 'sentinels']],
  ['sleep(params.|)', ['likes']],
  ['defineScenario({\n  topology: single(),\n  ver|\n})', Object.keys(en.fields)],
  ['defineScenario({ topology: | })', ['single', 'replicas', 'independent', 'sentinel', 'cluster']],
  ['defineScenario({ topology: sentinel({ d| }) })', ['downAfterMs', 'config']],
])('%j is completed', (text, names) => {
  expect(offered(text)?.sort()).toEqual([...names].sort())
})

test.each([
  '// servers.|',
  "note('servers.|')",
  'redis.|',
  'servers.master|',
  'defineScenario({ topology: single(),| })',
  'defineScenario({ params: { t| } })',
])('%j gets no offer', (text) => {
  expect(offered(text)).toBeUndefined()
})
