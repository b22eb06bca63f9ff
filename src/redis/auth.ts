import type { Bytes } from '../resp/bytes.ts'
import { OK, type Command, type ErrorReply, type Reply } from '../resp/reply.ts'
import { USER } from './client.ts'
import { err, fail, SYNTAX } from './errors.ts'

// The default user's password, on nodes and Sentinels alike. An empty `requirepass` is no password.

export const NO_AUTH: ErrorReply = { error: 'NOAUTH Authentication required.' }
export const HELLO_WITHOUT_AUTH: ErrorReply = {
  error:
    'NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO AUTH <user> <pass> ' +
    'option can be used to authenticate the client and select the RESP protocol version at the same time',
}
const WRONG_PASS: ErrorReply = { error: 'WRONGPASS invalid username-password pair or user is disabled.' }
const NO_PASSWORD = err(
  'AUTH <password> called without any password configured for the default user. ' +
    'Are you sure your configuration is correct?',
)

const MOST_WORDS_UNAUTHENTICATED = 10
const MOST_BYTES_UNAUTHENTICATED = 16_384

export interface Caller {
  /** It has logged in, or it came while there was no password. A new password does not undo that. */
  isAuthenticated: boolean
}

export function mustLogIn(caller: Caller, requirepass: Bytes): boolean {
  return !caller.isAuthenticated && requirepass !== ''
}

/** Without `requirepass`, any password will do. A wrong one leaves the caller as it was. */
export function logIn(caller: Caller, requirepass: Bytes, user: Bytes, password: Bytes): Reply {
  if (user !== USER || (requirepass !== '' && password !== requirepass)) fail(WRONG_PASS)
  caller.isAuthenticated = true
  return OK
}

export function auth(caller: Caller, requirepass: Bytes, args: Command): Reply {
  if (args.length > 3) return SYNTAX
  if (args.length === 3) return logIn(caller, requirepass, args[1]!, args[2]!)
  return requirepass === '' ? NO_PASSWORD : logIn(caller, requirepass, USER, args[1]!)
}

/** Redis reads only small requests from a caller that must log in. After this error it hangs up. */
export function oversizeError(args: Command): ErrorReply | undefined {
  if (args.length > MOST_WORDS_UNAUTHENTICATED) return err('Protocol error: unauthenticated multibulk length')
  const isLong = args.some(({ length }) => length > MOST_BYTES_UNAUTHENTICATED)
  return isLong ? err('Protocol error: unauthenticated bulk length') : undefined
}
