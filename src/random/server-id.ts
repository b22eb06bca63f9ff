import { Random } from './random.ts'

/** The same in the model and on real processes, so that replies and events which hold it can be compared. */
export function serverId(hostName: string): string {
  return new Random(0, `sentinel id ${hostName}`).hex(40)
}
