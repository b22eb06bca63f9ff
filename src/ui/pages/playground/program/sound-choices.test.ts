import { expect, test } from 'vitest'
import { ownCodeScenario } from '../../../../own-code/scenario.ts'
import { siftChoices } from './sound-choices.ts'

const scenario = ownCodeScenario({
  path: 'program.ts',
  title: 'Likes',
  topology: { kind: 'single' },
  clients: ['A', 'C'],
  params: { likes: 3, waitMs: 5 },
  hasVerify: false,
  limitMs: 1000,
})

test('only the choices that an edit made senseless are dropped', () => {
  const { kept, dropped } = siftChoices(scenario, {
    seed: '7',
    params: { likes: '9', gone: '1', waitMs: 'soon' },
    faults: ['restart:A@20', 'nonsense', 'crash:A@10', 'pause:B@5', 'resume:B@9'],
  })
  expect(kept).toEqual({ seed: '7', params: { likes: '9' }, faults: ['crash:A@10', 'restart:A@20'] })
  expect(dropped.map(({ message }) => message)).toEqual(
    ['gone', 'waitMs', 'pause:B@5', 'resume:B@9', 'nonsense'].map((name) => expect.stringContaining(name)),
  )
})
