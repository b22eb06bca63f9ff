let line: string | undefined

/** The build puts a call to this in front of each `yield*` in the catalogue: see `scripts/track-lines.ts`. */
export function atLine(place: string): undefined {
  line = place
}

/** Where the effect that was just yielded stands in the source, if it stands in the catalogue. */
export function takeLine(): string | undefined {
  const taken = line
  line = undefined
  return taken
}
