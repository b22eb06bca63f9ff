import { installPackages, step } from './steps.js'

installPackages()
// Imported only now, because it needs packages.
const { requirePrograms } = await import('./system-programs.js')
requirePrograms()

step('npx prettier --check --log-level warn .')
step('npm run --silent lint')
step('npm run --silent types')
step('npm run --silent build')
// One after another: tests on real servers keep real time, and should have the cores to themselves.
for (const project of ['unit', 'browser', 'real']) step(`npx vitest run --project ${project}`)
step('npx playwright test')
