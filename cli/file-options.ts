import { Option } from 'commander'
import { ENCODINGS, type Encoding } from '#shared/base/encodings.ts'

/** The options that apply to every file of the running subcommand. They are assigned before its action runs. */
export const fileOptions: { readonly encoding?: Encoding; readonly force?: boolean } = {}

export const createEncodingOption = (): Option =>
  new Option('--encoding <name>', "of files without a byte-order mark (default: the editor's preference)").choices(
    ENCODINGS,
  )

export const createForceOption = (): Option => new Option('--force', 'replace an existing file of another kind')
