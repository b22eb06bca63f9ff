import { installPackages, step, stepsTogether } from './steps.js'

installPackages()
// Imported only now, because it needs packages.
const { requirePrograms } = await import('./system-programs.js')
requirePrograms('redis-server', 'chromium-headless-shell')

await stepsTogether(
  'npx prettier --check --log-level warn .',
  'npm run --silent lint',
  'npm run --silent types',
  'npm run --silent build',
)
// One after another: tests on real servers keep real time, and should have the cores to themselves.
step('npx vitest run --project unit --project unit-mocks')
step('npx vitest run --project browser')
step('npx vitest run --project real')
step('npx playwright test')
