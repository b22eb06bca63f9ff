import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

async function sell({ sleep, hold, note }: Context) {
  const redis = new Redis({ autoResendUnfulfilledCommands: false }).on('error', () => {})
  for (let count = 0; count < 30; count++) {
    await redis.incr('sold')
    await sleep(10)
  }
  await hold('lock', () => sleep(500))
  note('closed')
  console.log('<img src=x onerror=alert(1)>')
  await redis.quit()
  await sleep(10)
}

export default defineScenario({ topology: single(), clients: { A: sell } })
