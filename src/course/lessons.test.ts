import { mkdirSync, writeFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { lessonFilesIn } from '../../scripts/course.ts'
import { LANGUAGES } from '../scenario/text/phrase.ts'
import { runsIn } from './format.ts'
import { runOf, runsOf, solved } from './lesson-runs.ts'
import { makeLesson } from './make-lesson.ts'
import { readLesson } from './read-lesson.ts'
import * as flaws from './testing/flaws.ts'
import { runsSheet, textSheet } from './testing/proof-sheet.ts'

const COURSE = lessonFilesIn('.')
const SHEETS = 'test-results/lessons'

function keepSheet(name, text) {
  mkdirSync(SHEETS, { recursive: true })
  writeFileSync(`${SHEETS}/${name}`, text)
}

describe.each(Object.keys(COURSE))('%s', (id) => {
  let written, runs, lesson, exhibits, figures

  beforeAll(async () => {
    written = readLesson(id, COURSE[id])
    runs = await runsOf(written.en)
    keepSheet(`${id}.runs.yaml`, runsSheet(runs))
    lesson = makeLesson(written, runs)
    for (const language of LANGUAGES) keepSheet(`${id}.${language}.txt`, textSheet(lesson[language]))
    exhibits = lesson.en.flatMap(({ blocks }) => blocks.filter((block) => block.job))
    figures = exhibits.filter(({ kind }) => kind === 'figure')
    return () => runs.clear()
  })

  test('every run does what the text says of it', () => {
    expect(runsIn(written.en).flatMap((run) => flaws.claimFlaws(run, runs.get(run.id)))).toEqual([])
  })

  test('every figure shows what its run has, in order', () => {
    expect(exhibits.flatMap((exhibit) => flaws.exhibitFlaws(exhibit, runs.get(exhibit.id)))).toEqual([])
    expect(figures.flatMap(flaws.stepFlaws)).toEqual([])
  })

  test('exactly one option of each prediction is true', () => {
    const asking = figures.filter(({ prediction }) => prediction)
    expect(asking.length).toBeGreaterThan(1)
    expect(asking.flatMap((figure) => flaws.predictionFlaws(figure, runs.get(figure.id)))).toEqual([])
  })

  test('its challenge has a solution, and does not start solved', async () => {
    const challenges = written.en.pieces.filter(({ kind }) => kind === 'challenge')
    expect(challenges).toHaveLength(1)
    const [challenge] = challenges
    const solution = await runOf(solved(challenge.spec))
    expect(flaws.challengeFlaws(challenge, runs.get(challenge.id), solution)).toEqual([])
  })

  describe.each(LANGUAGES)('in %s', (language) => {
    test('every number comes from a run', () => {
      expect(flaws.numberFlaws(written[language], runs)).toEqual([])
    })

    test('its words point at things that are there', () => {
      expect(flaws.pointerFlaws(lesson[language], runs)).toEqual([])
      expect(flaws.linkFlaws(written[language], Object.keys(COURSE))).toEqual([])
    })

    test('it is cleanly written, and has a recap of five lines', () => {
      expect(flaws.writingFlaws(written[language], language)).toEqual([])
      const recap = written[language].pieces.find(({ kind }) => kind === 'recap')
      expect(recap?.markdown.match(/^- /gm)).toHaveLength(5)
    })
  })
})
