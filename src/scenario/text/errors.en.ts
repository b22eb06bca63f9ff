export const errorsEn = {
  'unknown-scenario': 'There is no scenario "{name}". The scenarios are: {allowed}.',
  'unknown-variant': '{scenario} has no variant "{name}". Its variants are: {allowed}.',
  'unknown-param': '{scenario} has no parameter "{name}". Its parameters are: {allowed}.',
  'unknown-route': 'There is no page "{name}". An address starts with one of: {allowed}.',
  'unknown-language': 'There is no language "{name}". The languages are: {allowed}.',
  'bad-whole-number': '{name} cannot be "{value}". It takes a whole number from {min} to {max}.',
  'bad-number': '{name} cannot be "{value}". It takes a number from {min} to {max}.',
  'too-many-steps':
    'The script needs more than the limit of {limit} simulated events. Sleep for less, or lower hz.',
  'too-many-requests':
    'requestsPerSecond and durationMs ask for {requests} requests, and the limit of one run is {limit}. Lower either.',
  'too-many-refreshes':
    'keys, ttlMs and durationMs ask for {refreshes} refreshes, and the limit of one run is {limit}. Lower keys or durationMs, or raise ttlMs.',
}
