export const problemsEn = {
  'not-loaded': 'This run keeps no code. Run the file again with `npx faultline run`.',
  'does-not-build': '{cause}',
  'missing-package':
    'Cannot find “{specifier}” from this file. If the package is not installed, run `npm install {name}` in its project.',
  'missing-import': 'Cannot find “{specifier}”. Check the path, which starts from the folder of this file.',
  'computed-import':
    'The code loads {name} by a name that it computes as it runs. Write the path out, in `import`, `import()` or `require()`.',
  'bad-definition': 'The default export must be what `defineScenario` gives. {cause}',
  'load-failed': 'Loading the file failed: {cause}',
  'load-stuck':
    'Loading the file never finished. A top-level `await` waits for something that does not come.',
  'writes-file':
    'The code writes to the disk with {name}, and each run would change what the next one reads. Record what it would write with `note`, or log to the console.',
  'random-key': 'The code makes a key with {name}, which no seed can repeat. Load a fixed key instead.',
  'other-host':
    'The code connects to {address}, which is none of the simulated Redis servers. Take the address from `servers`, or stand in for that service with `note` and `sleep`.',
  'past-simulation':
    "The code went around the simulation to Node's real network, and asked for {address}. Nothing was sent. Reach Redis through the `net` module, and stand in for any other service with `note` and `sleep`.",
  'unix-socket':
    'The code connects to the Unix socket {path}. The simulated servers have only TCP: take a host and a port from `servers`.',
  tls: 'The code opens a TLS connection with {name}. The simulated servers speak plain TCP: use `redis://` in place of `rediss://`, or leave out the `tls` option. `REDIS_URL` has such an address.',
  'http-call':
    'The code makes an HTTP request with {name}. Only Redis is simulated: stand in for that service with `note` and `sleep`.',
  listens:
    'The code starts a server with `listen`, and nothing in a run could call it. Import the module that holds your handlers, without the one that listens, and call them from a client.',
  'not-simulated': 'The code uses {name}, which is not simulated. Stand in for it with `note` and `sleep`.',
}
