import { expect, test } from 'vitest'
import inNode from './testing/endings.json'

test("a browser's worker makes the very runs that Node makes", async () => {
  const worker = new Worker(new URL('./testing/endings-worker.ts', import.meta.url), { type: 'module' })
  const endings = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data)
    worker.onerror = reject
  })
  worker.terminate()
  expect(endings).toEqual(inNode)
})
