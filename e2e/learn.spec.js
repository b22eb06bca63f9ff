import { readdirSync } from 'node:fs'
import { audit, button, expect, setParameter, test } from './fixtures.js'

const LESSON = '#/learn/building-a-lock'
const LESSON_IDS = readdirSync('src/course/lessons').flatMap((name) => /^(.*)\.en\.md$/.exec(name)?.[1] ?? [])
const WAYS = [
  ['en', 1400],
  ['zh', 390],
  ['zh', 1400],
  ['en', 390],
]

async function reach(page, id) {
  const figure = page.locator(`#figure-${id}`)
  await figure.scrollIntoViewIfNeeded()
  await expect(figure.locator('.figure-body')).toBeVisible()
  return figure
}

const said = (figure) => figure.locator('.figure-says [data-current=true]')

test('a figure runs as it nears the screen, hides its future, and lets the run mark a prediction', async ({
  page,
}) => {
  await page.goto(LESSON)
  await reach(page, 'take')
  await expect(page.locator('#figure-break .figure-waiting')).toBeAttached()

  const figure = await reach(page, 'wrong')
  const picture = figure.locator('.figure-canvas')
  await button(figure, 'Next').focus()
  await page.keyboard.press('ArrowRight')
  await expect(figure.locator('.prediction')).toBeVisible()
  await page.keyboard.press('Enter')
  await expect(said(figure)).toContainText('B takes the lock')
  await expect(picture).not.toContainText('DEL')
  await expect(figure.locator('[data-true], [data-verdict]')).toHaveCount(0)

  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect(figure.locator('[data-true=true]')).toContainText('B’s lock is deleted')
  await expect(figure.getByRole('status').first()).toContainText('The run went another way')
  await expect(picture).toContainText('DEL lock → 1')

  // A sentence and a mark light each other.
  const words = said(figure).locator('.pointer')
  const arrow = picture.locator('.timeline-arrow[data-about~="message:A:DEL"]').first()
  await expect(arrow).toHaveCSS('filter', 'none')
  await words.hover()
  await expect(arrow).toHaveCSS('filter', /drop-shadow/)
  await picture.getByText('Client B').hover()
  await expect(arrow).toHaveCSS('filter', 'none')
  await expect(
    page.locator('section', { has: figure }).locator('.pointer[data-about="lane:B"]').first(),
  ).toHaveCSS('background-color', 'rgb(255, 201, 51)')

  await page.locator('.frame button[lang=zh]').click()
  await expect(figure.locator('[data-true=true]')).toContainText('B 的锁被删掉')
  await page.goto(await figure.getByRole('link', { name: '在完整页面中打开' }).getAttribute('href'))
  await expect(page.locator('.story [aria-current]')).toContainText('DEL')
})

test('a changed figure tells its own story, any solution meets a challenge, and progress is kept', async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await page.goto(`${LESSON}?figure=gap`)
  const figure = page.locator('#figure-gap')
  await expect(figure).toBeInViewport()
  await setParameter(figure, 'crashAfterMs', 500)
  await expect(figure.locator('[data-verdict]')).toHaveAttribute('data-verdict', 'holds')
  await expect(figure).not.toContainText('The lock is stuck')
  await button(figure, 'Back to the original').click()
  await expect(figure.locator('[data-verdict]')).toHaveAttribute('data-verdict', 'violated')

  const challenge = await reach(page, 'break')
  await challenge.getByText('Hint').click()
  await button(challenge, 'Show a solution').click()
  await expect(challenge.locator('.challenge-solved')).toContainText('This is one solution')
  expect(await page.evaluate(() => localStorage.length)).toBe(0)

  await button(challenge, 'Start over').click()
  await challenge.getByRole('slider', { name: 'Time', exact: true }).fill('600')
  await button(challenge, 'Add a fault here').click()
  await button(page.getByRole('dialog'), 'A').first().click()
  await page.locator('[data-fault=partition]').click()
  await expect(challenge.locator('.challenge-solved')).toContainText('Solved.')
  await audit(page, '#figure-break')

  await page.goto('#/learn')
  await page.reload()
  await expect(page.locator('.course li', { hasText: 'Building a lock' })).toContainText('Challenge solved')
  await button(page, 'Forget my progress').click()
  await expect(page.locator('.course-progress')).toHaveCount(0)
})

test('a figure is embedded on its own, and works there without storage', async ({ page, baseURL }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError')
      },
    }),
  )
  await page.goto(LESSON)
  const figure = await reach(page, 'refuse')
  await button(figure, 'Embed').click()
  const snippet = await figure.getByRole('textbox').inputValue()
  await page.route('**/host', (route) => route.fulfill({ contentType: 'text/html', body: snippet }))
  await page.goto(`${baseURL}host`)
  const frame = page.frameLocator('iframe')
  await frame.getByRole('button', { name: 'It answers “no” at once.' }).click()
  await expect(frame.locator('.prediction')).toContainText('You were right.')
  await expect(frame.locator('figure')).toHaveCount(1)
  await expect
    .poll(
      async () =>
        (await page.locator('iframe').getAttribute('height')) -
        (await frame.locator('figure').boundingBox()).height,
    )
    .toBeGreaterThan(0)

  await page.goto('#/embed/learn/building-a-lock/nothing')
  await expect(page.getByRole('alert')).toContainText('Its figures are: take, refuse')
})

const topicsOf = (marks) => marks.flatMap((mark) => mark.dataset.about.split(' '))

/** In the page, since a click from outside costs more than a step. Gives the topics that the picture has had. */
async function stepThrough(figure) {
  const drawn = []
  // Bounded, so that a figure that is stuck fails by name.
  for (let step = 0; step < 100; step++) {
    await new Promise((resolve) => requestAnimationFrame(resolve))
    for (const mark of figure.querySelectorAll('.figure-canvas [data-about]'))
      drawn.push(...mark.dataset.about.split(' '))
    const next = figure.querySelector(':is(.prediction button, [data-move=next])[aria-disabled=false]')
    if (!next) return drawn
    next.click()
  }
  throw new Error(`${figure.id} has no last step`)
}

// `npm run test:pages` reads each lesson in every way.
for (const [index, id] of LESSON_IDS.entries()) {
  for (const [lang, width] of process.env.FAULTLINE_SWEEP ? WAYS : [WAYS[index % 2]]) {
    test.describe(() => {
      test.use({ viewport: { width, height: 900 }, contextOptions: { reducedMotion: 'reduce' } })

      test(`${id} is read to its end in ${lang} at ${width} px`, async ({ page }) => {
        await page.goto(`#/learn/${id}?lang=${lang}`)
        await expect(page.locator('.lesson-recap li')).toHaveCount(5)
        const drawn = []
        for (const figure of await page.locator('figure.figure').all()) {
          await figure.evaluate((element) => element.scrollIntoView())
          await expect(figure).toBeInViewport()
          await expect(figure.locator('.figure-canvas [data-about]').first()).toBeAttached()
          drawn.push(...(await figure.evaluate(stepThrough)))
        }
        const named = await page.locator('.pointer').evaluateAll(topicsOf)
        expect(named.filter((topic) => !drawn.includes(topic))).toEqual([])
        await expect(page.getByRole('alert')).toHaveCount(0)
        await expect(page.locator('[data-true=true]')).toHaveCount(await page.locator('.prediction').count())
        await expect(page.locator('[data-solved]')).toHaveAttribute('data-solved', 'false')
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
        if (process.env.FAULTLINE_SWEEP) await audit(page)
      })
    })
  }
}
