export class NoReplyError extends Error {
  constructor(server, lastCommand) {
    super(`${server} sent no reply in time. The last command to it was ${JSON.stringify(lastCommand)}`)
  }
}
