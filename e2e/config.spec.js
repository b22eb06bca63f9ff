import { button, commandLine, expect, expectDigest, expectVerdict, open, test } from './fixtures.js'

async function paste(page, file, text) {
  await page.getByRole('textbox', { name: file }).fill(text)
  await button(page, 'Apply').click()
}

test('a pasted file changes the run and its address, which keeps no password and claims no receipt', async ({
  page,
}) => {
  await open(page, '#/s/counter')
  await page.getByText('Your configuration', { exact: true }).click()
  await paste(page, 'redis.conf', 'maxmemory 1 gb')
  await expect(page.locator('.config [role="alert"]')).toContainText('redis.conf, line 1')

  await paste(page, 'redis.conf', 'requirepass hunter2\nio-threads 4\nmaxmemory 1kb')
  await expect(page.locator('[data-why="not-modelled"]')).toContainText('io-threads')
  await expect(page).toHaveURL(/setting=maxmemory\+1024$/)
  expect(page.url()).not.toContain('hunter2')
  const { verdict, digest: expected } = commandLine('run', 'counter', '--setting', 'maxmemory 1024')
  await expectVerdict(page, verdict)
  await expectDigest(page, expected)
  await expect(page.getByText('faults or settings are not those recorded')).toBeVisible()

  await page.goto(page.url().replace('#/s/', '#/embed/'))
  await expect(page.locator('.config pre')).toHaveText('maxmemory 1024')
  await expectDigest(page, expected)
})
