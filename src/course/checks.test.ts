import { expect, test } from 'vitest'
import { runsIn } from './format.ts'
import { runOf, runsOf, solved } from './lesson-runs.ts'
import { makeLesson } from './make-lesson.ts'
import { readLesson } from './read-lesson.ts'
import * as flaws from './testing/flaws.ts'

// The checks of lessons.test.ts must be able to fail, so each is shown a lesson with one thing wrong.

const EN = `---
order: 1
title: Counting
goal: Count.
searches: count
---

The last id is {twice.last}. [A](lane:A) sends \`INCRBY n 5\` for \`{user}:n\`.

\`\`\`figure twice
script: |
  A: INCRBY n 5
  B: INCR n
values: { last: "line('B:').value" }
claims: ["line('A:').value === '5'"]
steps:
  first: { at: "line('A:').atMs", say: A adds. }
  second: { at: endMs, say: "B gets {last}." }
predict:
  after: first
  ask: And B?
  options:
    more: { if: "line('B:').value > line('A:').value", say: More }
    less: { if: "line('B:').value < line('A:').value", say: Less }
  why: It adds.
caption: Two clients.
\`\`\`

\`\`\`challenge mend
scenario: counter
variants: [get-then-set, incr]
task: Mend it.
goals:
  safe: { if: "verdict === 'holds'", say: It holds. }
hint: One command.
solution: { variant: incr }
why: It is atomic.
caption: A counter.
\`\`\`
`

const ZH = `---
title: 计数
goal: 计数。
searches: 计数
---

最后是 {twice.last}。

\`\`\`figure twice
steps: { first: 先加。, second: "得到 {last}。" }
predict: { ask: 然后呢？, options: { more: 更多, less: 更少 }, why: 它会加。 }
caption: 两个客户端。
\`\`\`

\`\`\`challenge mend
{ task: 修好它。, goals: { safe: 成立。 }, hint: 一条命令。, why: 是原子的。, caption: 计数器。 }
\`\`\`
`

async function made(en, zh = ZH) {
  const written = readLesson('counting', { en, zh })
  const runs = await runsOf(written.en)
  return { written, runs, lesson: makeLesson(written, runs) }
}

async function flawsOf(en) {
  const { written, runs, lesson } = await made(en)
  const [, figure] = lesson.en[0].blocks
  const challenge = written.en.pieces.at(-1)
  return [
    ...runsIn(written.en).flatMap((run) => flaws.claimFlaws(run, runs.get(run.id))),
    ...flaws.exhibitFlaws(figure, runs.get('twice')),
    ...flaws.stepFlaws(figure),
    ...flaws.predictionFlaws(figure, runs.get('twice')),
    ...flaws.challengeFlaws(challenge, runs.get('mend'), await runOf(solved(challenge.spec))),
    ...flaws.numberFlaws(written.en, runs),
    ...flaws.pointerFlaws(lesson.en, runs),
    ...flaws.linkFlaws(written.en, []),
    ...flaws.writingFlaws(written.en, 'en'),
  ]
}

test('a sound lesson has its run’s numbers in both languages, and no answer', async () => {
  expect(await flawsOf(EN)).toEqual([])
  const { lesson } = await made(EN)
  expect(lesson.en[0].blocks[0].markdown).toBe(
    'The last id is 6. [A](lane:A) sends `INCRBY n 5` for `{user}:n`.',
  )
  expect(lesson.zh[0].blocks[1].steps[1].say).toBe('得到 6。')
  expect(lesson.zh[0].blocks[1].prediction.options.map(Object.keys)).toEqual([
    ['if', 'say', 'id'],
    ['if', 'say', 'id'],
  ])
})

test.each([
  ['is {twice.last}', 'is 6', 'a number that no run gave'],
  ['B gets {last}', 'B gets 6', 'a number that no run gave'],
  ['`INCRBY n 5`', '`INCRBY n 7`', 'no run has the code'],
  [`last: "line('B:').value"`, 'last: 6', 'reads nothing of its run'],
  ["=== '5'", "=== '4'", 'is not true to'],
  ['value < line', 'value >= line', 'exactly one true option'],
  ['value > line', 'value === line', 'exactly one true option'],
  [`"line('B:').value < line('A:').value"`, '"false"', 'asks the run nothing'],
  ['after: first', 'after: second', 'not its last'],
  ['at: endMs', 'at: 0', 'must rise'],
  ['caption: Two', 'lanes: [A, redis9]\ncaption: Two', '"redis9" is none of'],
  ['(lane:A)', '(message:A:DEL)', 'shows message:A:DEL'],
  ['(lane:A)', '(#/s/nothing)', 'leads nowhere'],
  ['The last', '<b>The</b> last', 'markup that is not drawn'],
  ['task: Mend', 'variant: incr\ntask: Mend', 'starts solved'],
  ['{ variant: incr }', '{ variant: get-then-set }', 'solution fails'],
  ['{ variant: incr }', '{ variant: incr, set: { draws: 3 } }', '"draws" is none of'],
])('%s, changed to %s, is a flaw', async (before, after, flaw) => {
  expect(await flawsOf(EN.replace(before, after))).toContainEqual(expect.stringContaining(flaw))
})

test.each([
  ['a hole with no value', EN.replace('twice.last', 'twice.lost'), ZH, '{twice.lost} is undefined'],
  ['a moment that never comes', EN.replace('at: endMs', 'at: endMs + 1'), ZH, 'no moment from 0'],
  ['a text that is not translated', EN, ZH.replace(', less: 更少', ''), 'counting.zh.md: twice'],
  [
    'a translation that changes the run',
    EN,
    ZH.replace('caption: 两', 'seed: 2\ncaption: 两'),
    '"seed" is not',
  ],
])('%s stops the build', async (_, en, zh, message) => {
  await expect(made(en, zh)).rejects.toThrow(message)
})
