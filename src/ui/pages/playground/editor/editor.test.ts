import { CompletionContext } from '@codemirror/autocomplete'
import { EditorState } from '@codemirror/state'
import { expect, test } from 'vitest'
import { complete } from './complete.ts'
import { decodeEscapes } from '../../../text/decode.ts'

async function offers(doc) {
  const result = await complete(new CompletionContext(EditorState.create({ doc }), doc.length, false))
  return result?.options.map(({ label }) => label) ?? []
}

test.each([
  ['subs', 'SUBSCRIBE'],
  ['A@redis1: pub', 'PUBLISH'],
  ['127.0.0.1:6379> script l', 'LOAD'],
  ['@sl', '@sleep'],
  ['@sa', '@say'],
  ['@topology cl', 'cluster'],
  ['@topology sentinel 5 q', 'quorum'],
  ['@topology sentinel 5\n@crash s', 'sentinel5'],
  ['A: PING\n@reset ', 'A'],
  ['web: PING\n@lag redis1 w', 'web'],
  ['@skew ', 'redis1'],
  ['@await ', 'failover'],
  ['@topology sentinel\n@partition redis1 s', 'sentinel3'],
])('%s is completed to %s', async (typed, name) => {
  expect(await offers(typed)).toContain(name)
})

test.each(['', 'exec', 'GET', 'GET s', '# se', '@expect O', '@say ', '@say A r'])(
  'nothing is offered after "%s"',
  async (typed) => {
    expect(await offers(typed)).toEqual([])
  },
)

test.each([
  [String.raw`"\xe4\xbd\xa0\xe5\xa5\xbd, a\n"`, String.raw`"你好, a\n"`],
  [String.raw`"\xff\x00\xe4\xbd"`, String.raw`"\xff\x00\xe4\xbd"`],
  [String.raw`"\\xc3\xa9"`, String.raw`"\\xc3\xa9"`],
])('%s reads as %s', (reply, decoded) => {
  expect(decodeEscapes(reply)).toBe(decoded)
})
