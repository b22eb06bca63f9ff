import { expect, test } from 'vitest'
import { render } from 'vitest-browser-react'
import { DB_REFUSED } from '../../../../scenario/runtime/database-rows.ts'
import { compare } from '../../../../validate/compare/compare.ts'
import { mainStore } from '../../../store.ts'
import { LanguageContext } from '../../../text/language.ts'
import '../../../theme/theme.css'
import { runOf } from '../../../pictures/timeline/testing/runs.ts'
import { SideBySide } from './side-by-side.tsx'

test('two runs that part are drawn on one axis, and the first difference moves the cursor to its flag', async () => {
  const model = await runOf('lock-loss', {}, 'zh')
  const real = await runOf('lock-loss', { variant: 'fencing' }, 'zh')
  const checks = compare(model.setup, model, real)
  const screen = await render(
    <LanguageContext value="zh">
      <SideBySide model={model} real={real} checks={checks} realLabel="Redis 7" />
    </LanguageContext>,
  )
  const leftsOf = (selector) =>
    [...screen.container.querySelectorAll(selector)].map((mark) => mark.getBoundingClientRect().left)
  await expect.poll(() => leftsOf('.timeline-figure')).toHaveLength(2)
  expect(leftsOf('.timeline-axis')).toHaveLength(1)
  await expect.element(screen.getByRole('row', { name: /写入被拒绝/ })).toHaveTextContent('未发生')

  await screen.getByRole('button', { name: /“写入被拒绝”只出现在真实运行中/ }).click()
  expect(Number(mainStore.getState().t)).toBe(real.trace.facts(DB_REFUSED)[0].atUs / 1000)
  expect(leftsOf('.timeline-cursor')[0]).toBeCloseTo(leftsOf('.pair-flag')[0], 0)
})
